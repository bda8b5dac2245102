#pragma once

#include "table/table.h"

/// Cutting work into pieces: units for the workers, and batches that fit in memory.
namespace floorplan {

/// Ranges of rows that cover `groups`, each worth sending to a worker. Small groups share one, and a huge one is split.
std::vector<Range> planUnits(const Table& table, std::span<const Group> groups, std::span<const int> columns,
                             int workers);

/// Ranges that cover `rows`, each of which takes about `bytes` once it is decoded.
std::vector<Range> planBatches(const Table& table, std::span<const int> columns, Range rows, int64_t bytes);

/// About what these rows take once they are decoded.
int64_t decodedSize(const Table& table, std::span<const int> columns, std::span<const Range> rows);

/// How many rows of these columns to decode at a time.
int64_t batchRows(const Table& table, const Group& group, std::span<const int> columns);

/// What these columns take in a group. In a wide table a sample of them stands for all, which spares parsing every
/// chunk's metadata.
Table::Size sizeOf(const Table& table, const Group& group, std::span<const int> columns);

}  // namespace floorplan
