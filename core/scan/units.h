#pragma once

#include <functional>

#include "scan/row_batch.h"

/// Cutting work into pieces: units for the workers, and batches that fit in memory.
namespace floorplan {

/// Ranges of rows that cover `groups`, each worth sending to a worker. Small groups share one, and a huge one is split.
std::vector<Range> planUnits(const Table& table, std::span<const Group> groups, std::span<const int> columns,
                             int workers);

/// Ranges that cover `rows`, each of which takes about `bytes` once it is decoded.
std::vector<Range> planBatches(const Table& table, std::span<const int> columns, Range rows, int64_t bytes);

/// How many rows of these columns to decode at a time.
int64_t batchRows(const Table& table, const Group& group, std::span<const int> columns);

/// Takes runs of at most `rows` rows in all from the front of `runs`.
RowRuns takeRows(std::span<Range>& runs, int64_t rows);

/// Bit `i` stands for row `rows.start + i`.
RowRuns runsOfBitmap(Bytes bitmap, Range rows);

/// Calls `scan(group, runs)` for each group that holds any of `rows`, several side by side. The runs count in the
/// group.
using GroupScan = std::function<Task<>(const Group&, RowRuns)>;
Task<> scanGroups(const Table& table, std::span<const int> columns, std::span<const Range> rows, GroupScan scan);

}  // namespace floorplan
