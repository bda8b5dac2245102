#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// A page's entry in its chunk's map, with what its header adds.
struct ListedPage {
  PageEntry entry;
  /// How many data pages come before it.
  size_t dataPages = 0;
  /// Absent where no header parses.
  std::optional<PageType> type;
  int64_t body = 0;
  Encoding encoding{};
  int32_t uncompressedSize = 0;
  bool hasChecksum = false;
};

/// In file order, so that a page's position is its number.
using PageList = std::vector<ListedPage>;

/// Every page of the chunk, with damage stepped over.
Task<std::shared_ptr<const PageList>> listPages(const Inspected& inspected, const Chunk& chunk);
/// The members of a `PageInfo`.
void writePageFields(JsonWriter& json, const PageList& pages, size_t page, const Inspected& inspected, int rowGroup);

/// The bytes of the chunk's pages, at least as far as the end of `wanted`, and not their rows: counting those may take
/// decoding every page.
Task<std::shared_ptr<const PageMap>> findPages(const Inspected& inspected, const Chunk& chunk, ReadAhead& input,
                                               Range wanted);

/// `CellPlace[]`
Task<> writeCellPlaces(JsonWriter& json, const Table& table, int64_t row, int column);

inline PageOrdinal ordinalIn(const Chunk& chunk, size_t dataPages) {
  return {chunk.cipher ? &*chunk.cipher : nullptr, static_cast<int>(dataPages)};
}

}  // namespace floorplan
