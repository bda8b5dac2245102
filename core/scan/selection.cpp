#include "scan/selection.h"

#include <algorithm>
#include <numeric>

#include "base/finding.h"

namespace floorplan {

int64_t countRows(std::span<const Range> runs) {
  int64_t rows = 0;
  for (const Range run : runs) rows += run.size();
  return rows;
}

std::span<const Range> runsFrom(std::span<const Range> runs, int64_t row) {
  return {std::ranges::partition_point(runs, [&](Range run) { return run.end <= row; }), runs.end()};
}

RowRuns runsWithin(std::span<const Range> runs, Range rows) {
  RowRuns within;
  for (const Range run : runsFrom(runs, rows.start)) {
    if (run.start >= rows.end) break;
    within.push_back(run.within(rows).shifted(-rows.start));
  }
  return within;
}

RowRuns takeRows(std::span<Range>& runs, int64_t rows) {
  RowRuns taken;
  while (!runs.empty() && rows > 0) {
    const Range run{runs[0].start, std::min(runs[0].end, runs[0].start + rows)};
    taken.push_back(run);
    rows -= run.size();
    runs[0].start = run.end;
    if (runs[0].empty()) runs = runs.subspan(1);
  }
  return taken;
}

RowRuns runsOfBitmap(Bytes bitmap, Range rows) {
  RowRuns runs;
  for (size_t i = 0; i < bitmap.size(); ++i) {
    for (unsigned bits = byteAt(bitmap, i); bits != 0; bits &= bits - 1) {
      const int64_t row = rows.start + (static_cast<int64_t>(i) * 8) + std::countr_zero(bits);
      if (row >= rows.end) return runs;
      if (!runs.empty() && runs.back().end == row)
        ++runs.back().end;
      else
        runs.push_back({row, row + 1});
    }
  }
  return runs;
}

RowRuns intersectRuns(std::span<const Range> a, std::span<const Range> b) {
  RowRuns both;
  for (const Range run : a) {
    for (const Range part : runsWithin(b, run)) both.push_back(part.shifted(run.start));
  }
  return both;
}

RowRuns invertRuns(std::span<const Range> runs, Range all) {
  RowRuns others;
  for (const Range run : runs) {
    if (run.start > all.start) others.push_back({all.start, run.start});
    all.start = run.end;
  }
  if (!all.empty()) others.push_back(all);
  return others;
}

RowRuns withShortGaps(std::span<const Range> runs) {
  constexpr int64_t kShortGap = 32;
  RowRuns covered;
  for (const Range run : runs) {
    if (!covered.empty() && run.start - covered.back().end <= kShortGap)
      covered.back().end = run.end;
    else
      covered.push_back(run);
  }
  return covered;
}

void findPositions(std::span<const Range> runs, std::span<const Range> covered, Buffer<uint32_t>& positions) {
  int64_t before = 0;
  for (const Range run : runs) {
    for (; covered[0].end < run.end; covered = covered.subspan(1)) before += covered[0].size();
    uint32_t* first = positions.extend(run.size());
    std::iota(first, positions.end(), static_cast<uint32_t>(before + run.start - covered[0].start));
  }
}

RowSet RowSet::of(std::span<const int64_t> rows) {
  RowSet set;
  std::vector<int64_t> sorted;
  std::span<const int64_t> ascending = rows;
  if (!std::ranges::is_sorted(rows)) {
    sorted.assign(rows.begin(), rows.end());
    std::ranges::sort(sorted);
    for (const int64_t row : rows)
      set.order.push_back(static_cast<uint32_t>(std::ranges::lower_bound(sorted, row) - sorted.begin()));
    ascending = sorted;
  }
  for (const int64_t row : ascending) {
    if (!set.runs.empty() && row < set.runs.back().end) fail(Cause::BadQuery, "Row ", row, " is asked for twice.");
    if (!set.runs.empty() && row == set.runs.back().end)
      ++set.runs.back().end;
    else
      set.runs.push_back({row, row + 1});
  }
  return set;
}

}  // namespace floorplan
