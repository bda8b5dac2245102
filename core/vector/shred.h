#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Some rows of one leaf as Parquet stores them: a pair of levels for each entry, and the values that are not null.
struct ShreddedLeaf {
  /// Empty where the leaf does not repeat.
  Buffer<uint8_t> repetitions;
  Buffer<uint8_t> definitions;
  VectorPtr values;
};

/// The reverse of assembling, for each of a column's leaves. A lost row counts as null.
std::vector<ShreddedLeaf> shred(const Column& column, const VectorPtr& vector);

}  // namespace floorplan
