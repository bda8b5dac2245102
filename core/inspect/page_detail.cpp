#include "inspect/page_detail.h"

#include <algorithm>

#include "column/value_text.h"
#include "format/page_index.h"
#include "inspect/chunk_facts.h"
#include "inspect/footer_tree.h"
#include "inspect/page_list.h"

namespace floorplan {
namespace {

void writeHeader(JsonWriter& json, const Chunk& chunk, const ListedPage& page, Bytes stored) {
  std::optional<Output> plain;
  if (chunk.cipher) {
    const Module module = page.type == PageType::DictionaryPage ? Module::DictionaryPageHeader : Module::DataPageHeader;
    plain = chunk.cipher->open(module, stored, static_cast<int>(page.dataPages));
  }
  const auto header =
      ThriftNode::parse(Structure::PageHeader, plain ? plain->view() : stored, ThriftNode::kWhole, &chunk.leaf().type);
  json.key("header");
  if (!page.type || !header) return json.raw("[]");
  writeTreeNodes(json, {*header, page.entry.bytes.start + (plain ? kCiphertextOffset : 0)}, header->known, true);
}

Bytes checksumState(const Chunk& chunk, const ListedPage& page, const SharedBytes& stored) {
  const auto frame = parsePageHeader(stored, page.entry.bytes.start, ordinalIn(chunk, page.dataPages));
  if (!frame || !frame->header.crc) return "none";
  const Bytes body = stored.view.substr(static_cast<size_t>(frame->body - frame->bytes.start));
  return crc32Of(body) == static_cast<uint32_t>(*frame->header.crc) ? "matches" : "fails";
}

Task<> writeIndexEntry(JsonWriter& json, const Chunk& chunk, size_t page) {
  const auto locations = co_await readPageLocations(chunk);
  const auto bounds = co_await readPageBounds(chunk);
  const bool hasLocation = locations && page < locations->size();
  const bool hasBounds = bounds && page < bounds->pageCount();
  if (!hasLocation && !hasBounds) co_return;
  json.key("indexEntry");
  json.beginObject();
  if (hasLocation) json.field("firstRow", (*locations)[page].firstRowIndex);
  if (hasBounds) {
    const Statistics entry = bounds->statistics(page);
    if (entry.minValue) json.field("min", boundText(chunk.leaf().type, *entry.minValue));
    if (entry.maxValue) json.field("max", boundText(chunk.leaf().type, *entry.maxValue));
    json.field("nullCount", entry.nullCount);
    json.field("allNull", !entry.minValue);
  }
  json.endObject();
}

/// A dictionary comes as a page of values that have no levels.
Task<Page> decodeAlone(ChunkInput& input, const ListedPage& listed) {
  UnpackedPage stored = co_await input.unpack(listed.entry.bytes, listed.dataPages);
  if (stored.frame.isData()) co_return decodeDataPage(input.leaf(), stored.frame, std::move(stored.bytes));
  auto values = std::make_shared<const Values>(decodeDictionary(input.leaf(), stored.frame, std::move(stored.bytes)));
  co_return Page{.entries = values->count, .valueCount = values->count, .values = values};
}

Task<Page> decode(ChunkInput& input, const PageList& pages, size_t number) {
  Page page = co_await decodeAlone(input, pages[number]);
  if (!page.isIndexed) co_return page;
  if (pages[0].type != PageType::DictionaryPage)
    fail(Cause::PageDamaged, "expected a dictionary page before it, found none");
  const Result<Page> dictionary = co_await attempt(decodeAlone(input, pages[0]));
  if (!dictionary && !dictionary.error().isDamage()) fail(dictionary.error());
  if (!dictionary) fail(dictionary.error().cause, "its dictionary is lost: ", dictionary.error().message);
  attachDictionary(page, dictionary->values);
  co_return page;
}

/// `row` counts among those that start in the page.
Range entriesOfRow(const Page& page, int64_t row) {
  const auto startOf = [&](int64_t skip) {
    return static_cast<int64_t>(std::min(page.findRow(0, static_cast<size_t>(skip)), page.entries));
  };
  return {startOf(row), startOf(row + 1)};
}

void writeEntries(JsonWriter& json, const Leaf& leaf, const Page& page, bool hasLevels, Range wanted) {
  const auto end = static_cast<size_t>(std::min<int64_t>(wanted.end, static_cast<int64_t>(page.entries)));
  const auto start = static_cast<size_t>(std::min<int64_t>(wanted.start, static_cast<int64_t>(end)));
  size_t value = page.countValues(0, start);
  for (size_t entry = start; entry < end; ++entry) {
    const bool hasValue = page.definition(entry) == page.maxDefinition;
    json.beginObject();
    if (hasLevels && leaf.maxRepetition > 0) json.field("repetition", int{page.repetition(entry)});
    if (hasLevels && leaf.maxDefinition > 0) json.field("definition", int{page.definition(entry)});
    if (hasValue && page.isIndexed) json.field("dictionaryIndex", page.indices[value]);
    json.key("value");
    hasValue ? json.value(shortValueText(leaf.type, page.value(value++))) : json.raw("null");
    json.endObject();
  }
}

}  // namespace

Task<> writePageDetail(JsonWriter& json, const Inspected& inspected, const Chunk& chunk, int page, Range wanted,
                       std::optional<int64_t> row) {
  const auto pages = co_await listPages(inspected, chunk);
  checkPosition("page", page, std::ssize(*pages));
  const ListedPage& listed = (*pages)[page];
  const Range bytes = listed.entry.bytes;
  const bool isData = listed.type != PageType::DictionaryPage;
  ChunkInput input(chunk, inspected.placeOf(chunk.rowGroup));
  SharedBytes stored;
  if (listed.type) stored = co_await input.bytes().from(bytes.start, bytes.size() + ChunkInput::kLookPast, bytes.end);
  stored = stored.slice(0, bytes.size());

  json.beginObject();
  writePageFields(json, *pages, page, inspected, chunk.rowGroup);
  writeHeader(json, chunk, listed, stored.view);
  json.field("checksum", checksumState(chunk, listed, stored));
  if (isData && listed.type) co_await writeIndexEntry(json, chunk, listed.dataPages);
  Loss loss = listed.entry.loss;
  Result<Page> decoded;
  if (!loss) decoded = co_await attempt(decode(input, *pages, page));
  if (!decoded) loss = input.locate(decoded.error(), bytes, page, {});
  if (loss) json.field("error", loss->message);
  const GroupPlace place = inspected.placeOf(chunk.rowGroup);
  if (!loss && isData && row && place.tableRows(listed.entry.rowRange()).contains(*row)) {
    const Range live = Range{*row, *row + 1}.shifted(-place.firstRow);
    json.field("rowEntries", entriesOfRow(*decoded, place.storedRows({&live, 1})[0].start - listed.entry.firstRow));
  }
  json.key("entries");
  json.beginArray();
  if (!loss) writeEntries(json, chunk.leaf(), *decoded, isData, wanted);
  json.endArray();
  json.endObject();
}

}  // namespace floorplan
