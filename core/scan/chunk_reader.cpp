#include "scan/chunk_reader.h"

#include "base/limits.h"

namespace floorplan {
namespace {

Segment segmentOf(const std::shared_ptr<const Page>& page, size_t begin, size_t end, size_t firstValue, size_t rows) {
  return {page, begin, end, firstValue, page->countValues(begin, end), rows, nullptr};
}

/// The runs that touch `rows`.
std::span<const Range> runsIn(std::span<const Range> runs, Range rows) {
  runs = runsFrom(runs, rows.start);
  return {runs.begin(), std::ranges::partition_point(runs, [&](Range run) { return run.start < rows.end; })};
}

int64_t countRowsIn(std::span<const Range> runs, Range rows) {
  int64_t count = 0;
  for (const Range run : runs) count += run.within(rows).size();
  return count;
}

}  // namespace

void ChunkReader::addLost(Slice& slice, int64_t rows, const Loss& loss) const {
  if (!options_.salvage) fail(*loss);
  slice.addLost(static_cast<size_t>(rows), loss);
}

Task<ChunkReader::Continuation> ChunkReader::continuationOf(size_t page) {
  Continuation continuation;
  const PageEntry entry = pages_.map().pages[page];
  const PageMap::Basis basis = pages_.map().basis;
  co_await pages_.reach(entry.rowRange().end);
  int64_t entries = 0;
  // Some writers break the promise that V2 pages end with a row, so the next page is looked at even then.
  for (size_t next = page + 1; basis == pages_.map().basis && next < pages_.map().placed; ++next) {
    const LoadedPage loaded = co_await pages_.load(next, {entry.rowRange().end, entry.rowRange().end});
    if (loaded.loss) co_return entry.endsWithRow ? Continuation{} : Continuation{.loss = loaded.loss};
    const size_t end = loaded.page->findRow(0, 0);
    entries += static_cast<int64_t>(end);
    if (entries > limits::kValuesInRow) {
      const Finding tooLong =
          finding(Cause::TooLarge, "one row has over ", limits::kValuesInRow, " values, which is the limit");
      co_return Continuation{.loss = pages_.input().locate(tooLong, entry.bytes, std::nullopt,
                                                           {entry.rowRange().end - 1, entry.rowRange().end})};
    }
    continuation.segments.push_back(segmentOf(loaded.page, 0, end, 0, 0));
    if (pages_.map().pages[next].rows > 0) break;
  }
  co_return continuation;
}

void ChunkReader::addRows(Slice& slice, const std::shared_ptr<const Page>& page, std::span<const Range> runs,
                          Range pageRows, Continuation continuation) const {
  if (continuation.loss) --pageRows.end;
  const size_t firstSegment = slice.segments().size();
  Segment previous;
  int64_t row = pageRows.start;
  size_t taken = 0;
  for (const Range whole : runs) {
    const Range run = whole.within(pageRows);
    if (run.empty()) continue;
    const size_t begin = page->findRow(previous.end, static_cast<size_t>(run.start - row));
    const size_t firstValue = previous.firstValue + previous.valueCount + page->countValues(previous.end, begin);
    const auto rows = static_cast<size_t>(run.size());
    previous = segmentOf(page, begin, page->findRow(begin, rows), firstValue, rows);
    slice.add(previous);
    taken += previous.end - begin;
    row = run.end;
  }
  for (Segment& segment : continuation.segments) slice.add(std::move(segment));
  if (options_.purpose != Purpose::Scan && taken < page->entries / 4 &&
      (options_.purpose == Purpose::Window || runs.size() > 1 || taken < 256))
    slice.compactFrom(firstSegment, pages_.input().leaf());
  if (continuation.loss) addLost(slice, 1, continuation.loss);
}

/// Nothing if the map turned out wrong on the way, and has been replaced.
Task<std::optional<Slice>> ChunkReader::readByMap(std::span<const Range> runs) {
  const PageMap& map = pages_.map();
  co_await pages_.reach(runs[0].start);
  const PageMap::Basis basis = map.basis;
  const bool mayContinue = pages_.input().leaf().maxRepetition > 0 && basis != PageMap::Basis::Index;
  Slice slice;
  for (int64_t row = runs[0].start; !(runs = runsFrom(runs, row)).empty();) {
    row = std::max(row, runs[0].start);
    co_await pages_.reach(row);
    if (map.basis != basis) co_return std::nullopt;
    const size_t index = map.pageOfRow(row);
    const int64_t pageEnd = map.pages[index].rowRange().end;
    const LoadedPage loaded = co_await pages_.load(index, {row, runs[0].end});
    // If parts of this page came before, their rows have been taken.
    const Range pageRows{loaded.loss ? row : loaded.rows.start, loaded.rows.end};
    const std::span inPage = runsIn(runs, pageRows);
    if (loaded.loss && loaded.loss->isDamage()) co_await pages_.mapWhole();
    Continuation continuation;
    if (loaded.page && mayContinue && pageRows.end == pageEnd && inPage.back().end >= pageEnd)
      continuation = co_await continuationOf(index);
    if (map.basis != basis) co_return std::nullopt;
    if (loaded.loss)
      addLost(slice, countRowsIn(inPage, pageRows), loaded.loss);
    else
      addRows(slice, loaded.page, inPage, pageRows, std::move(continuation));
    row = pageRows.end;
  }
  co_return slice;
}

Task<Slice> ChunkReader::read(std::span<const Range> runs) {
  if (runs.empty()) co_return {};
  std::optional<Slice> slice = co_await readByMap(runs);
  if (!slice) slice = co_await readByMap(runs);
  pages_.remember();
  if (pages_.map().surplus && !options_.salvage) fail(*pages_.map().surplus);
  co_return std::move(*slice);
}

}  // namespace floorplan
