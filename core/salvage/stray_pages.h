#pragma once

#include "format/page_header.h"

namespace floorplan {

/// What came between a page and the one before it.
enum class Boundary : uint8_t {
  None,
  /// A column's metadata, which some writers put after each chunk.
  Chunk,
  /// A Bloom filter or an index, which follow a whole row group.
  Group,
  /// Bytes that make no sense: any number of pages may be missing.
  Gap,
};

/// What the metadata after a chunk tells of its column.
struct ColumnHint {
  PhysicalType type;
  std::string name;
  bool isNested;
};

/// A page found without a footer's help.
struct StrayPage {
  Range bytes;
  int32_t values = 0;
  int32_t unpackedSize = 0;
  Encoding encoding{};
  bool isDictionary = false;
  Boundary before = Boundary::None;
  std::shared_ptr<const ColumnHint> hint;

  bool isIndexed() const { return !isDictionary && usesDictionary(encoding); }
  /// Writers that split a chunk into pages do so at 20,000 rows or at about a megabyte. A page that follows neither
  /// rule is most likely a whole chunk.
  bool looksLikeWholeChunk() const { return values > 20'000 && (unpackedSize < 1'000'000 || unpackedSize > 1'200'000); }
};

struct StrayPages {
  std::vector<StrayPage> pages;
  /// Bytes between pages that make no sense.
  std::vector<Range> gaps;
  /// Where the last whole page or structure ends.
  int64_t end = 0;
  bool endsInsidePage = false;
  std::optional<int64_t> footerStart;
};

/// Follows page headers through `range`, stepping over other structures and searching past damage, up to a footer.
Task<StrayPages> findStrayPages(const Source& source, Range range);

}  // namespace floorplan
