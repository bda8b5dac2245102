#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Appends a Bloom filter of a flat vector that has no nulls.
void writeBloomFilter(Output& out, const ValueType& type, const Vector& values);

}  // namespace floorplan
