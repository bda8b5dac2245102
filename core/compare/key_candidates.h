#pragma once

#include "table/table.h"

namespace floorplan::compare {

/// Those of `columns` that may be a key, likeliest first: in the table's first rows they have no null and no repeat.
/// Floats, which jobs compute, and nested or long values are not considered.
Task<std::vector<int32_t>> keyCandidates(Table& table, std::span<const int> columns);

}  // namespace floorplan::compare
