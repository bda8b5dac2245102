#pragma once

#include "vector/vector.h"

namespace floorplan::compare {

/// Each of `pairs` is a row of the vector, which is compared with the next. Returns the positions among `pairs` of
/// those that differ. Two floats agree if they are within `tolerance` of the larger one, even inside a nested value.
Buffer<uint32_t> differingPairs(FieldType type, const VectorPtr& vector, std::span<const uint32_t> pairs,
                                double tolerance);

}  // namespace floorplan::compare
