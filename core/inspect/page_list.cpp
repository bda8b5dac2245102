#include "inspect/page_list.h"

#include "format/page_index.h"
#include "scan/chunk_map.h"

namespace floorplan {
namespace {

Task<ListedPage> describe(ChunkInput& input, const PageEntry& entry, size_t dataPages) {
  ListedPage page{.entry = entry, .dataPages = dataPages, .body = entry.bytes.start};
  if (entry.bytes.empty()) co_return page;
  HeaderCursor& headers = input.headers();
  headers.seek(entry.bytes.start, dataPages);
  const HeaderResult frame = co_await headers.peek();
  if (!frame) co_return page;
  headers.advance(*frame);
  page.entry.values = frame->valueCount();
  page.type = frame->header.type;
  page.body = std::min(frame->body, entry.bytes.end);
  page.encoding = frame->encoding();
  page.uncompressedSize = frame->header.uncompressedPageSize;
  page.hasChecksum = frame->header.crc.has_value();
  co_return page;
}

Bytes typeName(std::optional<PageType> type) {
  constexpr Bytes kNames[] = {"data", "index", "dictionary", "data-v2"};
  return type ? kNames[std::to_underlying(*type)] : "unreadable";
}

/// Returns false where a header is missing or makes no sense.
Task<bool> followHeaders(const Chunk& chunk, ReadAhead& input, PageMap& map, int64_t end) {
  const Range bytes{map.next, std::min(end, chunk.bytes.end)};
  HeaderCursor headers(chunk.file->source(), input, bytes, ordinalIn(chunk, 0).cipher);
  headers.seek(map.next, map.pages.size());
  while (!headers.atEnd()) {
    co_await yieldToHost();
    // Until one data page has been seen, the pages may be large.
    const HeaderResult frame = co_await (map.pages.empty() ? headers.peekReadingTo(map.next) : headers.peek());
    if (!frame || frame->bytes.end > chunk.bytes.end) co_return false;
    if (frame->isDictionary() && map.next != chunk.bytes.start) co_return false;
    if (frame->isDictionary()) map.dictionary = {.bytes = frame->bytes};
    if (frame->isData()) map.pages.push_back({.bytes = frame->bytes});
    headers.advance(*frame);
    map.next = headers.offset();
  }
  map.foundAll = map.next >= chunk.bytes.end;
  co_return true;
}

Task<> writeCellPlace(JsonWriter& json, const Table& table, const Group& group, int leaf, int64_t row) {
  const Chunk chunk = table.partOf(group).file->chunk(group.rowGroup, leaf);
  ChunkPages pages(chunk, table.placeOf(group), RowRuns{{row, row + 1}}, {.salvage = table.salvages()});
  co_await pages.reach(row);
  pages.remember();
  const size_t page = pages.map().pageOfRow(row);
  if (page >= pages.map().placed) co_return;
  json.beginObject();
  json.field("file", group.part);
  json.field("rowGroup", group.rowGroup);
  json.field("leaf", leaf);
  json.field("page", pages.map().pageNumber(page));
  json.field("path", chunk.leaf().path);
  json.field("start", pages.map().pages[page].bytes.start);
  json.field("end", pages.map().pages[page].bytes.end);
  json.endObject();
}

}  // namespace

Task<std::shared_ptr<const PageList>> listPages(const Inspected& inspected, const Chunk& chunk) {
  const LruCache::Key key = inspected.keyOf(Inspected::Memo::Pages, chunk.rowGroup, chunk.leafIndex);
  if (auto known = pageCache().general().find<PageList>(key)) co_return known;
  ChunkInput input(chunk, inspected.placeOf(chunk.rowGroup));
  PageMap map = co_await mapWholeChunk(input);
  const auto pages = std::make_shared<PageList>();
  if (map.dictionary) {
    map.dictionary->rows = chunk.rows();
    pages->push_back(co_await describe(input, *map.dictionary, 0));
  }
  for (size_t i = 0; i < map.pages.size(); ++i) {
    co_await yieldToHost();
    pages->push_back(co_await describe(input, map.pages[i], i));
  }
  pageCache().general().put(key, pages, pages->size() * sizeof(ListedPage));
  co_return pages;
}

void writePageFields(JsonWriter& json, const PageList& pages, size_t page, const Inspected& inspected, int rowGroup) {
  const ListedPage& listed = pages[page];
  const Range rows = inspected.placeOf(rowGroup).tableRows(listed.entry.rowRange());
  const Range groupRows = inspected.rowsOf(rowGroup);
  json.field("page", page);
  json.field("type", typeName(listed.type));
  json.field("start", listed.entry.bytes.start);
  json.field("body", listed.body);
  json.field("end", listed.entry.bytes.end);
  if (listed.type) json.field("encoding", listed.encoding);
  json.field("values", listed.entry.values);
  json.field("uncompressedSize", listed.uncompressedSize);
  json.field("rows", Range{std::min(rows.start, groupRows.end), std::min(rows.end, groupRows.end)});
  json.field("hasChecksum", listed.hasChecksum);
  if (listed.entry.loss || !listed.type)
    json.field("lost", listed.entry.loss ? listed.entry.loss->cause : Cause::PageDamaged);
}

Task<std::shared_ptr<const PageMap>> findPages(const Inspected& inspected, const Chunk& chunk, ReadAhead& input,
                                               Range wanted) {
  const LruCache::Key key = inspected.keyOf(Inspected::Memo::PagePlaces, chunk.rowGroup, chunk.leafIndex);
  const auto known = pageCache().general().find<PageMap>(key);
  if (known && (known->foundAll || known->next >= wanted.end)) co_return known;
  PageMap map = known ? *known : PageMap{.next = chunk.bytes.start};
  if (wanted.start - map.next > chunk.file->source().requestCost()) {
    if (const auto locations = co_await readPageLocations(chunk)) map = PageMap::ofIndex(chunk, *locations);
  }
  if (!map.foundAll && !co_await followHeaders(chunk, input, map, wanted.end)) {
    ChunkInput whole(chunk, inspected.placeOf(chunk.rowGroup));
    map = co_await mapWholeChunk(whole);
  }
  const auto found = std::make_shared<const PageMap>(std::move(map));
  pageCache().general().put(key, found, found->pages.size() * sizeof(PageEntry));
  co_return found;
}

Task<> writeCellPlaces(JsonWriter& json, const Table& table, int64_t row, int column) {
  checkPosition("row", row, table.rowCount());
  const Group& group = table.groupsOf({row, row + 1})[0];
  const Column* stored = table.storedColumn(group, column);
  const Range live = Range{row, row + 1}.shifted(-group.rows.start);
  const int64_t storedRow = table.placeOf(group).storedRows({&live, 1})[0].start;
  json.beginArray();
  for (int leaf = 0; stored && leaf < std::ssize(stored->leaves); ++leaf)
    co_await writeCellPlace(json, table, group, stored->firstLeaf + leaf, storedRow);
  json.endArray();
}

}  // namespace floorplan
