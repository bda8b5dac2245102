#include "scan/page_map.h"

#include <algorithm>

namespace floorplan {

size_t PageMap::pageOfRow(int64_t row) const {
  const std::span known = std::span(pages).first(placed);
  return std::ranges::partition_point(known, [&](const PageEntry& page) { return page.rowRange().end <= row; }) -
         known.begin();
}

void PageMap::place(int64_t rowsInPage) {
  pages[placed].firstRow = rows;
  pages[placed++].rows = rowsInPage;
  rows += rowsInPage;
}

PageMap PageMap::ofIndex(const Chunk& chunk, std::span<const PageLocation> locations) {
  PageMap map{.basis = Basis::Index, .foundAll = true};
  if (locations[0].offset > chunk.bytes.start) map.dictionary = {.bytes = {chunk.bytes.start, locations[0].offset}};
  for (size_t i = 0; i < locations.size(); ++i) {
    map.pages.push_back(
        {.bytes = {locations[i].offset, locations[i].offset + locations[i].compressedPageSize}, .endsWithRow = true});
    map.place((i + 1 < locations.size() ? locations[i + 1].firstRowIndex : chunk.rows()) - locations[i].firstRowIndex);
  }
  return map;
}

PageEntry entryOf(const PageFrame& frame, const Leaf& leaf) {
  PageEntry entry{.bytes = frame.bytes,
                  .rows = frame.valueCount(),
                  .values = frame.valueCount(),
                  .endsWithRow = frame.isV2(),
                  .isIrregular = frame.isIrregular};
  if (!frame.isData()) {
    entry.rows = 0;
  } else if (leaf.maxRepetition > 0) {
    entry.rows = frame.isV2() ? frame.header.dataPageHeaderV2->numRows : PageEntry::kUncounted;
  }
  return entry;
}

}  // namespace floorplan
