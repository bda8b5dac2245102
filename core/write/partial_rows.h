#pragma once

#include "table/type_union.h"
#include "vector/vector.h"

/// A repair that keeps partial rows writes each lost cell as null, and names those cells in a last column, `_lost`.
namespace floorplan {

/// Each of `columns` made optional, and then `_lost`.
std::vector<SharedColumn> partialColumns(std::span<const SharedColumn> columns);

/// The values of `_lost`: a JSON list of names, or null for a whole row.
VectorPtr namesOfLostCells(std::span<const SharedColumn> columns, const Batch& batch);

}  // namespace floorplan
