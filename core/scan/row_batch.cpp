#include "scan/row_batch.h"

#include <algorithm>
#include <deque>

namespace floorplan {
namespace {

/// One leaf's rows from one row group.
struct Piece {
  size_t column;
  int leaf;
  Slice slice;
};

Task<> readPiece(const Table& table, const Group& group, LeafRef ref, const RowRuns& runs, Purpose purpose,
                 Slice& slice) {
  slice = co_await LeafReader(table, group, ref, runs, purpose).read(runs);
}

void pickRows(RowBatch& batch, std::span<const uint32_t> rows) {
  for (size_t c = 0; c < batch.columns.size(); ++c) {
    for (size_t leaf = 0; Slice& slice : batch.slices[c]) slice = slice.pick(batch.columns[c]->leaves[leaf++], rows);
  }
  batch.rows = rows.size();
}

}  // namespace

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

int64_t RowSet::size() const {
  int64_t rows = 0;
  for (const Range run : runs) rows += run.size();
  return rows;
}

RowRuns runsWithin(std::span<const Range> runs, Range rows) {
  RowRuns within;
  for (const Range run : runsFrom(runs, rows.start)) {
    if (run.start >= rows.end) break;
    within.push_back(run.within(rows).shifted(-rows.start));
  }
  return within;
}

std::vector<CellReader> RowBatch::cellReaders(CellOptions options) const {
  std::vector<CellReader> readers;
  readers.reserve(columns.size());
  for (size_t c = 0; c < columns.size(); ++c) readers.emplace_back(*columns[c], slices[c], options);
  return readers;
}

void RowBatch::keepCompleteRows() {
  std::vector<bool> isLost(rows);
  bool anyIsLost = false;
  for (const std::vector<Slice>& leaves : slices) {
    for (const Slice& slice : leaves) {
      anyIsLost |= slice.hasLoss();
      for (auto row = isLost.begin(); const Segment& segment : slice.segments()) {
        if (segment.loss) std::fill_n(row, segment.rows, true);
        row += static_cast<ptrdiff_t>(segment.rows);
      }
    }
  }
  if (!anyIsLost) return;
  std::vector<uint32_t> complete;
  for (uint32_t row = 0; row < rows; ++row) {
    if (!isLost[row]) complete.push_back(row);
  }
  pickRows(*this, complete);
}

Task<RowBatch> readBatch(const Table& table, std::span<const int> columns, const RowSet& rows, Purpose purpose) {
  RowBatch batch{.rows = static_cast<size_t>(rows.size())};
  for (const int column : columns) {
    batch.columns.push_back(&table.column(column));
    batch.slices.emplace_back(table.column(column).leaves.size());
  }
  if (rows.runs.empty()) co_return batch;

  std::deque<RowRuns> runsOfGroups;
  std::deque<Piece> pieces;
  Waves waves;
  for (const Group& group : table.groupsOf({rows.runs.front().start, rows.runs.back().end})) {
    RowRuns within = runsWithin(rows.runs, group.rows);
    if (within.empty()) continue;
    const RowRuns& runs = runsOfGroups.emplace_back(std::move(within));
    for (size_t c = 0; c < columns.size(); ++c) {
      const int leaves = static_cast<int>(batch.slices[c].size());
      // A reader holds a few megabytes at most, however large its chunk.
      const int64_t weight = std::min(table.sizeOf(group, columns[c]).stored / std::max(leaves, 1), 2 * kMiB);
      for (int leaf = 0; leaf < leaves; ++leaf) {
        waves.add(readPiece(table, group, {columns[c], leaf}, runs, purpose, pieces.emplace_back(c, leaf).slice),
                  weight);
      }
    }
  }
  co_await waves.run();
  for (Piece& piece : pieces) batch.slices[piece.column][piece.leaf].append(std::move(piece.slice));
  if (!rows.order.empty()) pickRows(batch, rows.order);
  co_return batch;
}

}  // namespace floorplan
