#include "scan/large_pages.h"

#include <algorithm>

#include "base/compact_sort.h"
#include "base/limits.h"
#include "column/page_checks.h"
#include "scan/page_cache.h"

namespace floorplan {
namespace {

/// From here on, a page is read in parts for any purpose.
constexpr int64_t kLargeBytes = 32 * kMiB;
constexpr int64_t kLargeCount = 4 * kMiB;
constexpr int64_t kLargeDictionary = 64 * kMiB;
/// From here on, a window reads only the start of a page, if that is all it needs.
constexpr int64_t kSlowForWindow = 3 * kMiB;
/// Rows that go back and forth in a dictionary restart its cursor each time, and are better served by the whole.
constexpr int kMostRestarts = 4;

bool isLarge(const PageFrame& frame) {
  return frame.header.uncompressedPageSize > kLargeBytes || frame.valueCount() > kLargeCount;
}

bool fitsWhole(const PageFrame& frame) {
  return std::max(frame.header.uncompressedPageSize, frame.header.compressedPageSize) <= limits::kPageBytes &&
         frame.valueCount() <= limits::kValuesInPage;
}

/// A guess from the footer, which spares the pages of ordinary chunks a second look at their headers.
int64_t likelySize(const Chunk& chunk, const PageEntry& page) {
  if (chunk.meta.totalUncompressedSize > limits::kPageBytes && page.bytes.size() > kMiB) return limits::kPageBytes;
  const double share =
      static_cast<double>(page.bytes.size()) / static_cast<double>(std::max<int64_t>(chunk.bytes.size(), 1));
  const auto bytes =
      static_cast<int64_t>(std::min(share * static_cast<double>(chunk.meta.totalUncompressedSize), 0x1p60));
  return std::max({bytes, page.bytes.size(),
                   std::min(std::max(page.values, page.rows), limits::kRows) * (kLargeBytes / kLargeCount)});
}

Task<std::optional<PageFrame>> readableFrame(ChunkInput& input, const PageEntry& page) {
  const Chunk& chunk = input.chunk();
  if (page.loss || chunk.cipher) co_return std::nullopt;
  const int64_t until =
      std::min(page.bytes.start + chunk.file->source().requestCost(), page.bytes.end + ChunkInput::kLookPast);
  const auto frame = co_await readPageHeader(input.bytes(), page.bytes.start, until);
  const bool isReadable =
      frame && frame->bytes == page.bytes && PageCursor::canRead(input.leaf(), *frame, chunk.meta.codec);
  co_return isReadable ? std::optional(frame->withoutStatistics()) : std::nullopt;
}

Task<std::shared_ptr<PageCursor>> openCursor(ChunkInput& input, const PageFrame& frame) {
  const Chunk& chunk = input.chunk();
  const SharedBytes held = input.bytes().held(frame.body, 1).value_or(SharedBytes());
  auto cursor = std::make_shared<PageCursor>(chunk.file->source(), input.leaf(), frame, chunk.meta.codec, held);
  co_await cursor->start();
  co_return cursor;
}

void checkRowCount(const PageCursor& cursor, int64_t rowsInPage, int64_t reached) {
  if (cursor.row() == reached && cursor.isAtEnd() == (reached == rowsInPage)) return;
  fail(Cause::PageDamaged, "expected ", Counted{rowsInPage, "row"}, " in it, found ",
       cursor.isAtEnd() ? "fewer" : "more");
}

Task<> verify(ChunkInput& input, const PageFrame& frame, int64_t rowsInPage) {
  co_await input.checkEnds(frame);
  const std::shared_ptr<PageCursor> cursor = co_await openCursor(input, frame);
  co_await cursor->skip(rowsInPage + 1);
  checkRowCount(*cursor, rowsInPage, rowsInPage);
}

}  // namespace

LargePages::~LargePages() {
  for (Slot* slot : {&data_, &dictionary_}) {
    if (slot->cursor && !slot->cursor->isAtEnd())
      pageCache().keep(input_.chunk(), slot == &dictionary_, {std::move(slot->cursor), slot->isVerified});
  }
}

Task<> LargePages::inspect(Slot& slot, const PageEntry& page) {
  if (slot.offset == page.bytes.start) co_return;
  std::optional<PageFrame> frame = co_await readableFrame(input_, page);
  if (frame && frame->isDictionary() != (&slot == &dictionary_)) frame.reset();
  slot = {.offset = page.bytes.start, .frame = std::move(frame)};
}

bool LargePages::mayBeLarge(const PageEntry& page) const {
  return likelySize(input_.chunk(), page) > (options_.purpose == Purpose::Window ? kSlowForWindow : kLargeBytes / 2);
}

/// No row of a page is given before its checksum is known to hold. And salvage loses a page whole or not at all.
bool LargePages::mustVerify(const PageFrame& frame) const { return options_.salvage || frame.header.crc; }

Task<bool> LargePages::servesDictionary() {
  if (!map_.dictionary || likelySize(input_.chunk(), *map_.dictionary) <= kLargeDictionary / 2) co_return false;
  if (pageCache().has(input_.chunk(), *map_.dictionary)) co_return false;
  co_await inspect(dictionary_, *map_.dictionary);
  const std::optional<PageFrame>& frame = dictionary_.frame;
  co_return frame && frame->header.uncompressedPageSize > kLargeDictionary &&
      (dictionary_.restarts < kMostRestarts || !fitsWhole(*frame));
}

Task<bool> LargePages::serves(const PageEntry& page, Range rows) {
  const bool hasLargeDictionary = co_await servesDictionary();
  if (!hasLargeDictionary && !mayBeLarge(page)) co_return false;
  co_await inspect(data_, page);
  if (!data_.frame) co_return false;
  const PageFrame& frame = *data_.frame;
  const bool needsOnlyStart = options_.purpose == Purpose::Window && !mustVerify(frame) &&
                              frame.header.uncompressedPageSize > kSlowForWindow && rows.end <= page.rows / 8;
  co_return isLarge(frame) || needsOnlyStart || (hasLargeDictionary && usesDictionary(frame.encoding()));
}

Task<Page> LargePages::readRows(Slot& slot, int64_t rowsInPage, Range rows) {
  const PageFrame& frame = *slot.frame;
  if (!slot.cursor) {
    PageCache::Bookmark left = pageCache().take(input_.chunk(), frame.isDictionary(), slot.offset);
    slot.cursor = std::move(left.cursor);
    slot.isVerified |= left.isVerified;
  }
  // The cursor is put back only if all goes well, since one that fails or is cancelled has lost its place.
  std::shared_ptr<PageCursor> cursor = std::move(slot.cursor);
  if (mustVerify(frame) && !slot.isVerified) {
    co_await verify(input_, frame, rowsInPage);
    slot.isVerified = true;
  }
  if (!cursor || !cursor->canReach(rows.start)) {
    slot.restarts += cursor ? 1 : 0;
    cursor = co_await openCursor(input_, frame);
  }
  co_await cursor->skip(rows.start - cursor->row());
  Page page = co_await cursor->read(static_cast<size_t>(rows.size()), options_.longestValue);
  checkRowCount(*cursor, rowsInPage, rows.end);
  if (cursor->isAtEnd() && !slot.isVerified) co_await input_.checkEnds(frame);
  slot.cursor = std::move(cursor);
  co_return page;
}

/// Gives the page a dictionary of its own, of just the entries that it uses.
Task<> LargePages::attachEntries(Page& page) {
  const int64_t count = dictionary_.frame->valueCount();
  checkIndices(page, static_cast<size_t>(count));
  std::vector<uint32_t> used(page.indices.begin(), page.indices.end());
  compactSort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  isInDictionary_ = true;
  auto entries = std::make_shared<Values>(input_.leaf().type.width);
  for (size_t first = 0, end = 1; first < used.size(); first = end++) {
    while (end < used.size() && used[end] == used[end - 1] + 1) ++end;
    const Page run = co_await readRows(dictionary_, count, {used[first], int64_t{used[end - 1]} + 1});
    for (size_t i = 0; i < run.valueCount; ++i) entries->push(run.value(i));
  }
  isInDictionary_ = false;
  for (uint32_t& index : page.indices)
    index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
  page.indicesReach = used.size();
  page.values = std::move(entries);
}

Task<Page> LargePages::read(const PageEntry& page, Range rows) {
  isInDictionary_ = false;
  Page part = co_await readRows(data_, page.rows, rows);
  if (part.isIndexed && co_await servesDictionary()) co_await attachEntries(part);
  co_return part;
}

bool LargePages::giveUp() {
  Slot& slot = isInDictionary_ ? dictionary_ : data_;
  if (!fitsWhole(*slot.frame)) return false;
  slot.frame.reset();
  return true;
}

Task<std::shared_ptr<const Values>> LargePages::dictionaryStart(size_t count) {
  const Chunk& chunk = input_.chunk();
  // Only zstd is slow enough for this to pay, and it unpacks no less than a block.
  constexpr int64_t kBlock = 128 * kKiB;
  const int64_t size = static_cast<int64_t>(count) * input_.leaf().type.width;
  const auto savesMuch = [&](int64_t whole) { return size > 0 && size < kMiB && 2 * (size + kBlock) < whole; };
  if (options_.purpose != Purpose::Window || chunk.meta.codec != Codec::Zstd ||
      !savesMuch(chunk.meta.totalUncompressedSize))
    co_return nullptr;
  co_await inspect(dictionary_, *map_.dictionary);
  const std::optional<PageFrame>& frame = dictionary_.frame;
  if (!frame || mustVerify(*frame) || !savesMuch(frame->header.uncompressedPageSize)) co_return nullptr;
  const auto cursor = co_await attempt(openCursor(input_, *frame));
  if (!cursor) co_return nullptr;
  const Result<Page> start = co_await attempt((*cursor)->read(count, SIZE_MAX));
  co_return start ? start->values : nullptr;
}

Task<std::optional<int64_t>> countRowsOfLargePage(ChunkInput& input, const PageEntry& page) {
  if (likelySize(input.chunk(), page) <= kLargeBytes / 2) co_return std::nullopt;
  const std::optional<PageFrame> frame = co_await readableFrame(input, page);
  if (!frame || !frame->isData() || !isLarge(*frame)) co_return std::nullopt;
  const auto cursor = co_await attempt(openCursor(input, *frame));
  if (!cursor) co_return std::nullopt;
  const Result<int64_t> rows = attempt([&] { return (*cursor)->countRows(); });
  co_return rows ? std::optional(*rows) : std::nullopt;
}

}  // namespace floorplan
