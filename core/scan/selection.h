#pragma once

#include <span>
#include <vector>

#include "base/buffer.h"

namespace floorplan {

/// Rows in order, as runs that do not touch.
using RowRuns = std::vector<Range>;

int64_t countRows(std::span<const Range> runs);
/// The first of `runs` that ends after `row`, and those that follow it.
std::span<const Range> runsFrom(std::span<const Range> runs, int64_t row);
/// The runs that lie in `rows`, cut to them and counted from their start.
RowRuns runsWithin(std::span<const Range> runs, Range rows);
/// Takes runs of at most `rows` rows in all from the front of `runs`.
RowRuns takeRows(std::span<Range>& runs, int64_t rows);
/// Bit `i` stands for row `rows.start + i`.
RowRuns runsOfBitmap(Bytes bitmap, Range rows);
RowRuns intersectRuns(std::span<const Range> a, std::span<const Range> b);
/// The rows of `all` that are not in `runs`.
RowRuns invertRuns(std::span<const Range> runs, Range all);
/// Decoding a short gap, and leaving its rows out afterwards, costs less than stopping for it.
RowRuns withShortGaps(std::span<const Range> runs);
/// Where the rows of `runs` are among those of `covered`.
void findPositions(std::span<const Range> runs, std::span<const Range> covered, Buffer<uint32_t>& positions);

/// Rows of a table, in any order.
struct RowSet {
  RowRuns runs;
  /// If they are not wanted in the table's order: for each row, its position among those of `runs`.
  std::vector<uint32_t> order;

  static RowSet of(Range rows) { return {rows.empty() ? RowRuns() : RowRuns{rows}}; }
  /// Each at most once.
  static RowSet of(std::span<const int64_t> rows);
};

}  // namespace floorplan
