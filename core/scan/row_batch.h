#pragma once

#include "column/cell_reader.h"
#include "scan/leaf_reader.h"

namespace floorplan {

/// Rows of a table, in any order.
struct RowSet {
  RowRuns runs;
  /// If they are not wanted in the table's order: for each row, its position among those of `runs`.
  std::vector<uint32_t> order;

  static RowSet of(Range rows) { return {rows.empty() ? RowRuns() : RowRuns{rows}}; }
  /// Each at most once.
  static RowSet of(std::span<const int64_t> rows);
  int64_t size() const;
};

/// The runs that lie in `rows`, cut to them and counted from their start.
RowRuns runsWithin(std::span<const Range> runs, Range rows);

/// Some columns of some rows, decoded and not yet spelled.
struct RowBatch {
  size_t rows = 0;
  std::vector<const Column*> columns;
  /// For each column, a slice for each leaf.
  std::vector<std::vector<Slice>> slices;

  std::vector<CellReader> cellReaders(CellOptions options) const;
  /// Leaves out every row that has a lost value.
  void keepCompleteRows();
};

/// Asks for all the columns' bytes at once, as far as memory allows.
Task<RowBatch> readBatch(const Table& table, std::span<const int> columns, const RowSet& rows, Purpose purpose);

}  // namespace floorplan
