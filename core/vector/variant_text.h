#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Writes a Variant that is not null as JSON, shredded or not. Fails if its bytes make no sense.
void appendVariant(Output& out, FieldType type, const Vector& vector, size_t row);

}  // namespace floorplan
