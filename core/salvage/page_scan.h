#pragma once

#include "format/page_header.h"

namespace floorplan {

/// What is known to lie between a page and the one before it.
enum class Boundary : uint8_t {
  /// Nothing says whether they are of one column chunk.
  Unknown,
  /// They are: the page uses a dictionary or follows one, or an offset index lists both.
  None,
  /// A chunk starts: with a dictionary, after a column's metadata, or where an offset index starts.
  Chunk,
  /// So does a row group, most likely: a Bloom filter or an index comes before the page.
  Group,
  /// Bytes that make no sense: any number of pages may be missing.
  Gap,
};

/// What the metadata that some writers put after a chunk tells of its column.
struct ColumnHint {
  PhysicalType type;
  std::vector<std::string> path;
};

/// A page found without a footer's help.
struct ScannedPage {
  Range bytes;
  int32_t values = 0;
  int32_t unpackedSize = 0;
  Encoding encoding{};
  bool isDictionary = false;
  Boundary before = Boundary::Unknown;
  /// On the last page of its chunk.
  std::shared_ptr<const ColumnHint> hint;

  bool isIndexed() const { return !isDictionary && usesDictionary(encoding); }
  bool startsChunk() const { return before >= Boundary::Chunk; }
};

struct PageScan {
  std::vector<ScannedPage> pages;
  /// Bytes between pages that make no sense.
  std::vector<Range> gaps;
  /// Where the last whole page or structure ends.
  int64_t end = 0;
  bool endsInsidePage = false;
  /// A page index follows the last page, which a writer puts there only once its last row group is whole.
  bool endsWithIndex = false;
  std::optional<int64_t> footerStart;

  bool isLastGroupWhole() const { return endsWithIndex || (footerStart == end && !endsInsidePage); }
};

/// Follows page headers through `range`, stepping over other structures and searching past damage, up to a footer.
Task<PageScan> scanPages(const Source& source, Range range);

}  // namespace floorplan
