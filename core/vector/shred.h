#pragma once

#include "column/slice.h"
#include "vector/vector.h"

namespace floorplan {

/// The reverse of assembling: the levels and values of each of a column's leaves, from a vector without lost rows.
std::vector<Slice> shred(const Column& column, const VectorPtr& vector);

}  // namespace floorplan
