#pragma once

#include <deque>

#include "column/slice.h"
#include "write/dictionary_builder.h"

namespace floorplan {

/// Appends a slice without losses as a column chunk: V1 pages that end with rows, Snappy, checksums and statistics.
/// Offsets count from the start of `out`. The result points into `leaf` and into `kept`.
Task<ColumnMetaData> writeChunk(Output& out, const Leaf& leaf, const Slice& slice, DictionarySpan labels,
                                std::deque<std::string>& kept);

}  // namespace floorplan
