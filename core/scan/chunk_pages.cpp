#include "scan/chunk_pages.h"

#include "format/page_index.h"
#include "scan/chunk_map.h"

namespace floorplan {

ChunkPages::ChunkPages(Chunk chunk, GroupPlace place, RowRuns wanted, ReadOptions options)
    : input_(std::move(chunk), std::move(place)),
      wanted_(std::move(wanted)),
      options_(options),
      large_(input_, map_, options) {
  if (options.salvage) input_.allowMending();
}

void ChunkPages::keepPage(size_t index, const std::shared_ptr<const Page>& page) const {
  // The check must meet a mended page itself, to report it.
  if (!page || !input_.mended().empty()) return;
  const Chunk& chunk = input_.chunk();
  // A page holds its dictionary, so that must stay the newer of the two for its memory to be counted.
  const auto dictionary =
      map_.dictionary && !dictionary_ ? pageCache().dictionary(chunk, *map_.dictionary) : dictionary_;
  const bool sharesDictionary = page->isIndexed && page->values == dictionary;
  pageCache().keep(chunk, map_.pages[index], page, page->memory() + (sharesDictionary ? 0 : page->values->memory()));
  if (sharesDictionary) pageCache().keep(chunk, *map_.dictionary, dictionary);
}

void ChunkPages::remember() {
  const bool endsMidChunk = !wanted_.empty() && wanted_.back().end < input_.chunk().rows();
  if (endsMidChunk && !recent_.empty()) keepPage(recent_.back().first, recent_.back().second.page);
  // A chunk that is one small read is mapped again for nothing.
  const bool isSmall = map_.basis == PageMap::Basis::Walk && map_.pages.size() == 1 && map_.foundAll &&
                       options_.purpose == Purpose::Scan;
  if (!std::exchange(mapHasGrown_, false) || isSmall) return;
  pageCache().keep(input_.chunk(), map_);
}

Task<> ChunkPages::start() {
  const Chunk& chunk = input_.chunk();
  started_ = true;
  map_.next = chunk.bytes.start;
  if (const auto known = pageCache().map(chunk)) {
    map_ = *known;
    co_return;
  }
  if (chunk.bytes.empty() || (input_.leaf().maxRepetition == 0 && chunk.meta.numValues != chunk.rows()))
    co_return co_await mapWhole();
  // The index costs a round of its own, which a small chunk, or one read from its start, does not repay.
  const bool seeks = wanted_.size() > 1 || (!wanted_.empty() && wanted_[0].start > 0) || options_.salvage;
  if (!chunk.offsetIndex || !seeks || chunk.bytes.size() < chunk.file->source().requestCost() / 8) co_return;
  if (const auto locations = co_await readPageLocations(chunk)) {
    map_ = PageMap::ofIndex(chunk, *locations);
    mapHasGrown_ = true;
  }
}

Task<> ChunkPages::mapWhole() {
  started_ = true;
  if (map_.basis == PageMap::Basis::Whole) co_return;
  map_ = co_await mapWholeChunk(input_);
  mapHasGrown_ = true;
  recent_.clear();
  dictionary_ = nullptr;
  dictionaryLoss_ = nullptr;
}

Task<> ChunkPages::reach(int64_t row) {
  if (!started_) co_await start();
  if (map_.basis != PageMap::Basis::Walk || row < map_.rows) co_return;
  mapHasGrown_ = true;
  if (!co_await PageWalk(input_, map_, wanted_, options_.salvage).reach(row)) co_await mapWhole();
}

/// Reads a page together with the dictionary and with the wanted pages after it.
Task<> ChunkPages::prefetch(size_t page) {
  constexpr int64_t kBudget = 8 * kMiB;
  std::vector<Range> ranges;
  int64_t total = 0;
  const auto add = [&](const PageEntry& entry) {
    const Range bytes{entry.bytes.start, entry.bytes.end + ChunkInput::kLookPast};
    if (entry.loss || bytes.size() > kBudget || pageCache().has(input_.chunk(), entry)) return;
    total += bytes.size();
    if (!ranges.empty() && ranges.back().overlaps(bytes))
      ranges.back().end = bytes.end;
    else
      ranges.push_back(bytes);
  };
  if (map_.dictionary && !dictionary_ && input_.chunk().mayUseDictionary()) add(*map_.dictionary);
  add(map_.pages[page]);
  for (size_t i = page + 1; i < map_.placed && total < kBudget && ranges.size() < 32; ++i) {
    const std::span ahead = runsFrom(wanted_, map_.pages[i].firstRow);
    if (ahead.empty()) break;
    if (ahead[0].start < map_.pages[i].rowRange().end) add(map_.pages[i]);
  }
  // A scan that goes on past the pages found so far reads on with the last of them.
  const PageEntry& last = map_.pages.back();
  const bool goesOn = !map_.foundAll && page + 1 == map_.pages.size() && wanted_.size() == 1 &&
                      wanted_[0].end > map_.rows + (4 * last.rows);
  if (goesOn && !ranges.empty())
    ranges.back().end = std::max(ranges.back().end, std::min(last.bytes.start + kBudget, input_.chunk().bytes.end));
  if (dictionary_ || !map_.dictionary) input_.bytes().dropBefore(map_.pages[page].bytes.start);
  co_await input_.bytes().fetch(std::move(ranges));
}

Task<Values> ChunkPages::decodeDictionaryPage() {
  UnpackedPage page = co_await input_.unpack(map_.dictionary->bytes, 0);
  if (!page.frame.isDictionary())
    fail(Cause::PageDamaged, "expected a dictionary page, found a ", page.frame.header.type);
  co_return decodeDictionary(input_.leaf(), page.frame, std::move(page.bytes));
}

Task<std::shared_ptr<const Values>> ChunkPages::dictionary() {
  if (dictionary_ || dictionaryLoss_ || !map_.dictionary) co_return dictionary_;
  const PageEntry& entry = *map_.dictionary;
  dictionaryLoss_ = entry.loss;
  if (entry.loss) co_return nullptr;
  dictionary_ = pageCache().dictionary(input_.chunk(), entry);
  if (dictionary_) co_return dictionary_;
  if (Result<Values> values = co_await attempt(decodeDictionaryPage())) {
    dictionary_ = std::make_shared<const Values>(std::move(*values));
  } else {
    dictionaryLoss_ = input_.locate(values.error(), entry.bytes, 0, {0, input_.chunk().rows()});
  }
  co_return dictionary_;
}

Task<Loss> ChunkPages::verifyDictionary() {
  if (!large_.hasReadDictionary()) co_await dictionary();
  co_return dictionaryLoss_;
}

/// Null if the page needs a dictionary that is lost.
Task<std::shared_ptr<const Page>> ChunkPages::withDictionary(Page page) {
  if (!page.values) {
    if (!map_.dictionary) fail(Cause::PageDamaged, "expected a dictionary page before it, found none");
    std::shared_ptr<const Values> entries;
    if (!dictionary_ && !pageCache().has(input_.chunk(), *map_.dictionary))
      entries = co_await large_.dictionaryStart(static_cast<size_t>(std::min<uint64_t>(page.indicesReach, INT32_MAX)));
    if (!entries) entries = co_await dictionary();
    if (!entries) co_return nullptr;
    attachDictionary(page, std::move(entries));
  }
  co_return std::make_shared<const Page>(std::move(page));
}

/// Null as for `withDictionary`.
Task<std::shared_ptr<const Page>> ChunkPages::decode(size_t page) {
  const PageEntry& entry = map_.pages[page];
  if (!input_.bytes().held(entry.bytes.start, entry.bytes.size() + ChunkInput::kLookPast)) co_await prefetch(page);
  UnpackedPage unpacked = co_await input_.unpack(entry.bytes, page);
  if (!unpacked.frame.isData()) fail(Cause::PageDamaged, "expected a data page, found a ", unpacked.frame.header.type);
  Page decoded = decodeDataPage(input_.leaf(), unpacked.frame, std::move(unpacked.bytes));
  if (std::cmp_not_equal(decoded.rows, entry.rows)) {
    fail(Cause::PageDamaged, "expected ", Counted{entry.rows, "row"}, " in it, found ", decoded.rows);
  }
  habits_.writesZeroChecksums |= unpacked.frame.hasZeroChecksum;
  habits_.miscountsRows |= unpacked.frame.isV2() && unpacked.frame.header.dataPageHeaderV2->numRows != entry.rows;
  co_return co_await withDictionary(std::move(decoded));
}

Task<LoadedPage> ChunkPages::loadWhole(size_t page) {
  const PageEntry& entry = map_.pages[page];
  co_await yieldToHost();
  const Result<std::shared_ptr<const Page>> decoded = co_await attempt(decode(page));
  if (decoded) co_return LoadedPage{*decoded, *decoded ? nullptr : dictionaryLoss_, entry.rowRange()};
  co_return LoadedPage{nullptr, input_.locate(decoded.error(), entry.bytes, map_.pageNumber(page), entry.rowRange()),
                       entry.rowRange()};
}

/// Nothing if the page is to be decoded whole.
Task<std::optional<LoadedPage>> ChunkPages::loadPart(size_t page, Range rows) {
  const PageEntry& entry = map_.pages[page];
  const Range inPage = rows.shifted(-entry.firstRow);
  if (dictionaryLoss_ || !co_await large_.serves(entry, inPage)) co_return std::nullopt;
  Result<Page> part = co_await attempt(large_.read(entry, inPage));
  Finding failure = part ? Finding() : part.error();
  if (part) {
    const Result<std::shared_ptr<const Page>> whole = co_await attempt(withDictionary(std::move(*part)));
    if (whole) co_return LoadedPage{*whole, *whole ? nullptr : dictionaryLoss_, *whole ? rows : entry.rowRange()};
    failure = whole.error();
  }
  if (failure.isDamage() && large_.giveUp()) co_return std::nullopt;
  const bool isDictionary = large_.hasFailedInDictionary();
  const PageEntry& failed = isDictionary ? *map_.dictionary : entry;
  const Loss loss = input_.locate(failure, failed.bytes, isDictionary ? 0 : map_.pageNumber(page), entry.rowRange());
  if (isDictionary && failure.isDamage()) dictionaryLoss_ = loss;
  co_return LoadedPage{nullptr, loss, entry.rowRange()};
}

Task<LoadedPage> ChunkPages::load(size_t page, Range rows) {
  for (const auto& [index, loaded] : recent_) {
    if (index == page) co_return loaded;
  }
  const PageEntry& entry = map_.pages[page];
  LoadedPage loaded{.loss = entry.loss, .rows = entry.rowRange()};
  if (!entry.loss) loaded.page = pageCache().page(input_.chunk(), entry);
  if (loaded.page && std::cmp_not_equal(loaded.page->rows, entry.rows)) loaded.page = nullptr;
  if (!loaded.page && !loaded.loss) {
    const Range inPage{std::max(rows.start, loaded.rows.start), std::min(rows.end, loaded.rows.end)};
    const std::optional<LoadedPage> part = co_await loadPart(page, inPage);
    if (part && part->page) co_return *part;
    loaded = part ? *part : co_await loadWhole(page);
  }
  if (options_.purpose == Purpose::Window) keepPage(page, loaded.page);
  if (recent_.size() == 2) recent_.erase(recent_.begin());
  recent_.emplace_back(page, loaded);
  co_return loaded;
}

}  // namespace floorplan
