#pragma once

#include <deque>

#include "column/slice.h"

namespace floorplan {

/// Appends a slice without losses as a column chunk: V1 pages that end with rows, Snappy, checksums and statistics.
/// Offsets count from the start of `out`. The result points into `leaf` and into `kept`.
Task<ColumnMetaData> writeChunk(Output& out, const Leaf& leaf, const Slice& slice,
                                std::span<const std::shared_ptr<const Values>> labels, std::deque<std::string>& kept);

}  // namespace floorplan
