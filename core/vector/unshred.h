#pragma once

#include "vector/vector.h"

namespace floorplan {

/// The `metadata` and the `value` of a Variant's rows, with whatever was shredded put back into the value. Each file
/// of a table may shred other fields, so only this form fits them all.
std::vector<VectorPtr> unshred(FieldType type, const Vector& variants);

}  // namespace floorplan
