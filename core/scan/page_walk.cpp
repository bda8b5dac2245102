#include "scan/page_walk.h"

#include <algorithm>

namespace floorplan {
namespace {

constexpr int64_t kLongestRead = 8 * kMiB;
constexpr int64_t kCheapToVerify = 4 * kMiB;

int64_t countedDataPages(const ColumnMetaData& meta) {
  int64_t count = 0;
  for (const PageEncodingStats& pages : meta.encodingStats.value_or(std::vector<PageEncodingStats>())) {
    if (pages.pageType != PageType::DictionaryPage) count += std::max(pages.count, 0);
  }
  return count;
}

}  // namespace

std::span<const Range> runsFrom(std::span<const Range> runs, int64_t row) {
  return {std::ranges::partition_point(runs, [&](Range run) { return run.end <= row; }), runs.end()};
}

int64_t PageWalk::usualPageSize() const {
  const Chunk& chunk = input_.chunk();
  if (!map_.pages.empty())
    return std::max(map_.pages.back().bytes.size(), (map_.next - map_.pages[0].bytes.start) / std::ssize(map_.pages));
  const int64_t pages = countedDataPages(chunk.meta);
  return pages > 0 ? chunk.bytes.size() / pages : std::min(chunk.bytes.size(), chunk.file->source().requestCost());
}

/// Supposes that the rows not yet placed share the remaining bytes evenly.
int64_t PageWalk::estimatedOffset(int64_t row) const {
  const Chunk& chunk = input_.chunk();
  const int64_t from =
      std::max(map_.next, std::min(chunk.file->extent().start + chunk.meta.dataPageOffset, chunk.bytes.end));
  const double share =
      static_cast<double>(row - map_.rows) / static_cast<double>(std::max<int64_t>(chunk.rows() - map_.rows, 1));
  return from + static_cast<int64_t>(std::clamp(share, 0.0, 1.0) * static_cast<double>(chunk.bytes.end - from));
}

int64_t PageWalk::readAheadEnd(bool toTheEnd) const {
  const Chunk& chunk = input_.chunk();
  const int64_t pageSize = usualPageSize();
  const std::span ahead = runsFrom(wanted_, map_.rows);
  int64_t end = chunk.bytes.end;
  // Between large pages, a request for each header costs less than the bytes that it leaves unread.
  const bool mustCount =
      input_.leaf().maxRepetition > 0 && !toTheEnd && (map_.pages.empty() || !map_.pages[0].endsWithRow);
  if (pageSize > 2 * chunk.file->source().requestCost() && !mustCount) {
    if (toTheEnd || ahead.empty() || estimatedOffset(ahead[0].start) > map_.next + (2 * pageSize)) return map_.next;
    end = estimatedOffset(ahead[0].end) + (pageSize * 5 / 4);
  } else if (!toTheEnd && !ahead.empty()) {
    const int64_t last = estimatedOffset(ahead.back().end);
    if (!shouldVerify(last > estimatedOffset(0) + pageSize))
      end = last + ((last - map_.next) / 16) + (pageSize * 5 / 4);
  }
  return std::min({end + (4 * kKiB), map_.next + kLongestRead, chunk.bytes.end}) + ChunkInput::kLookPast;
}

/// One wrong count in a header would shift every later row, and only the total can show it. Where the chunk is large
/// and the writer did not ask for integrity, that is left to the full check.
bool PageWalk::shouldVerify(bool isSeeking) const {
  const bool trustsV2Rows = input_.leaf().maxRepetition > 0 && !map_.pages.empty() && map_.pages[0].endsWithRow;
  return mustVerify_ || map_.hasChecksums || trustsV2Rows ||
         (isSeeking && input_.chunk().bytes.size() <= kCheapToVerify);
}

bool PageWalk::totalsAgree() const {
  const Chunk& chunk = input_.chunk();
  if (map_.rows > chunk.rows()) return false;
  if (!map_.foundAll) return true;
  return map_.values == chunk.meta.numValues && (map_.placed < map_.pages.size() || map_.rows == chunk.rows());
}

Task<bool> PageWalk::findNext(bool toTheEnd) {
  const Chunk& chunk = input_.chunk();
  const bool isHeld = input_.bytes().held(map_.next, 256).has_value();
  const auto frame = co_await input_.header(map_.next, isHeld ? map_.next : readAheadEnd(toTheEnd), map_.pages.size());
  if (!frame || frame->bytes.end > chunk.file->dataEnd()) co_return false;
  const PageEntry entry = entryOf(*frame, input_.leaf());
  if (frame->isDictionary()) {
    if (map_.next != chunk.bytes.start) co_return false;
    map_.dictionary = entry;
  } else if (frame->isData()) {
    map_.pages.push_back(entry);
    map_.values += entry.values;
    if (entry.rows != PageEntry::kUncounted && map_.placed + 1 == map_.pages.size()) map_.place(entry.rows);
  }
  map_.hasChecksums |= frame->header.crc.has_value();
  map_.next = frame->bytes.end;
  map_.foundAll = map_.next >= chunk.bytes.end;
  co_return totalsAgree();
}

Task<bool> PageWalk::placeNext() {
  const PageEntry entry = map_.pages[map_.placed];
  if (entry.rows != PageEntry::kUncounted) {
    map_.place(entry.rows);
    co_return totalsAgree();
  }
  const int64_t until = std::min(entry.bytes.start + kLongestRead, input_.chunk().bytes.end + ChunkInput::kLookPast);
  if (map_.foundAll) co_await input_.bytes().from(entry.bytes.start, entry.bytes.size() + ChunkInput::kLookPast, until);
  Result<UnpackedPage> page = co_await attempt(input_.unpack(entry.bytes, map_.placed));
  if (!page) co_return false;
  const Result<size_t> rows = attempt([&] { return countRows(input_.leaf(), page->frame, page->bytes.view()); });
  if (!rows) co_return false;
  const std::span ahead = runsFrom(wanted_, map_.rows - 1);
  map_.place(static_cast<int64_t>(*rows));
  if (!ahead.empty() && ahead[0].start < map_.rows) input_.setAside(std::move(*page));
  co_return totalsAgree();
}

Task<bool> PageWalk::reach(int64_t row) {
  while (map_.rows <= row && (map_.placed < map_.pages.size() || !map_.foundAll)) {
    const bool isSound = map_.placed < map_.pages.size() ? co_await placeNext() : co_await findNext(false);
    if (!isSound) co_return false;
    if (map_.placed % 16 == 0) co_await yieldToHost();
  }
  while (!map_.foundAll && shouldVerify(map_.pages.size() > 1)) {
    if (!co_await findNext(true)) co_return false;
  }
  co_return true;
}

}  // namespace floorplan
