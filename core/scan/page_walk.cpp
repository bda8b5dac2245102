#include "scan/page_walk.h"

#include <algorithm>
#include "scan/large_pages.h"

namespace floorplan {
namespace {

constexpr int64_t kLongestRead = 8 * kMiB;
constexpr int64_t kCheapToVerify = 256 * kKiB;

int64_t countedDataPages(const ColumnMetaData& meta) {
  int64_t count = 0;
  for (const PageEncodingStats& pages : meta.encodingStats.value_or(std::vector<PageEncodingStats>())) {
    if (pages.pageType != PageType::DictionaryPage) count += std::max(pages.count, 0);
  }
  return count;
}

}  // namespace

int64_t PageWalk::usualPageSize() const {
  const Chunk& chunk = input_.chunk();
  if (!map_.pages.empty())
    return std::max(map_.pages.back().bytes.size(), (map_.next - map_.pages[0].bytes.start) / std::ssize(map_.pages));
  const int64_t pages = countedDataPages(chunk.meta);
  return pages > 0 ? chunk.bytes.size() / pages : std::min(chunk.bytes.size(), chunk.file->source().requestCost());
}

/// A page of dictionary indices is far smaller than the usual one of a chunk that later falls back to PLAIN.
int64_t PageWalk::firstPageSize() const {
  const Chunk& chunk = input_.chunk();
  const int64_t pages = countedDataPages(chunk.meta);
  constexpr int64_t kMostBytesForIndex = 3;
  const bool startsWithIndices = map_.pages.empty() && pages > 0 && chunk.mayUseDictionary();
  return startsWithIndices ? std::min(usualPageSize(), chunk.meta.numValues / pages * kMostBytesForIndex)
                           : usualPageSize();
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

/// Where the first page that is wanted is thought to be, if the pages before it are better skipped than read.
std::optional<int64_t> PageWalk::skipTarget(bool toTheEnd) const {
  const int64_t pageSize = usualPageSize();
  const bool mustCount =
      input_.leaf().maxRepetition > 0 && !toTheEnd && (map_.pages.empty() || !map_.pages[0].endsWithRow);
  if (!input_.headers().skipsPagesOf(pageSize) || mustCount) return std::nullopt;
  const std::span ahead = runsFrom(wanted_, map_.rows);
  if (toTheEnd || ahead.empty()) return input_.chunk().bytes.end;
  // For rows scattered over many pages, all the headers come first, so that the pages can then be read together.
  const int64_t last = estimatedOffset(ahead.back().start);
  const int64_t target = std::ssize(ahead) < (last - map_.next) / pageSize ? last : estimatedOffset(ahead[0].start);
  return target > map_.next + (2 * pageSize) ? std::optional(target) : std::nullopt;
}

int64_t PageWalk::readAheadEnd(bool toTheEnd) const {
  const Chunk& chunk = input_.chunk();
  const std::span ahead = runsFrom(wanted_, map_.rows);
  int64_t end = chunk.bytes.end;
  if (!toTheEnd && !ahead.empty()) {
    const int64_t pageSize = usualPageSize();
    const int64_t first = estimatedOffset(0);
    const int64_t last = estimatedOffset(ahead.back().end);
    const bool isSeeking = last > first + pageSize;
    if (!shouldVerify(isSeeking))
      end = isSeeking ? last + ((last - first) / 16) + (pageSize * 5 / 4) : first + (firstPageSize() * 9 / 8);
  }
  // A page that one read cannot hold is read in parts, as far as it is needed, so only its start is of use.
  const int64_t longest = usualPageSize() > kLongestRead ? chunk.file->source().requestCost() : kLongestRead;
  return std::min({end + kKiB, map_.next + longest, chunk.bytes.end}) + ChunkInput::kLookPast;
}

/// One wrong count in a header would shift every later row, and only the total can show it. Where the chunk is large
/// and the writer did not ask for integrity, that is left to the full check.
bool PageWalk::shouldVerify(bool isSeeking) const {
  const bool trustsV2Rows = input_.leaf().maxRepetition > 0 && !map_.pages.empty() && map_.pages[0].endsWithRow;
  return mustVerify_ || map_.hasChecksums || trustsV2Rows ||
         (isSeeking && input_.chunk().bytes.size() <= kCheapToVerify);
}

/// A shorter file that was written over this one has pages that decode, where the footer expects others. What shows it
/// for free is a dictionary of the wrong size, or the next few headers, if they have been read anyway.
bool PageWalk::mayBeAnotherFile() const {
  constexpr size_t kPagesLookedAt = 4;
  const Chunk& chunk = input_.chunk();
  const int64_t data = chunk.file->extent().start + chunk.meta.dataPageOffset;
  if (map_.dictionary && data > chunk.bytes.start && data != map_.dictionary->bytes.end) return true;
  return map_.pages.size() < kPagesLookedAt && input_.bytes().held(map_.next, 256);
}

bool PageWalk::totalsAgree() const {
  const Chunk& chunk = input_.chunk();
  if (map_.rows > chunk.rows()) return false;
  if (!map_.foundAll) return true;
  return map_.values == chunk.meta.numValues && (map_.placed < map_.pages.size() || map_.rows == chunk.rows());
}

Task<bool> PageWalk::findNext(bool toTheEnd) {
  const Chunk& chunk = input_.chunk();
  HeaderCursor& headers = input_.headers();
  headers.seek(map_.next, map_.pages.size());
  int64_t until = map_.next;
  if (!input_.bytes().held(map_.next, 256)) {
    const std::optional<int64_t> target = skipTarget(toTheEnd);
    if (target)
      co_await headers.prefetch(*target, usualPageSize());
    else
      until = readAheadEnd(toTheEnd);
  }
  const auto frame = co_await headers.peekReadingTo(until);
  if (!frame || frame->bytes.end > std::min(chunk.bytes.end, chunk.file->dataEnd())) co_return false;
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
  const std::optional<int64_t> known =
      entry.rows != PageEntry::kUncounted ? entry.rows : co_await countRowsOfLargePage(input_, entry);
  if (known) {
    map_.place(*known);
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
  // Headers that were prefetched cost nothing more to map, and let the wanted pages be read together.
  while (!map_.foundAll && input_.headers().hasPrefetched(map_.next)) {
    if (!co_await findNext(true)) co_return false;
  }
  while (!map_.foundAll && (shouldVerify(map_.pages.size() > 1) || mayBeAnotherFile())) {
    if (!co_await findNext(true)) co_return false;
  }
  co_return true;
}

}  // namespace floorplan
