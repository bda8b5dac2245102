#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Appends bytes that compare as the row does in DuckDB, and that no other row's key starts with. The row must not be
/// null. Lists and maps compare item by item, and structs field by field, with a null inside them above every value.
/// A Variant compares as its text.
void appendOrderKey(Output& key, FieldType type, const Vector& vector, size_t row);

/// The numeric keys of all rows of a flat vector, for a type that has them. Those of nulls mean nothing.
void numericKeys(const ValueType& type, const Vector& flat, Buffer<uint64_t>& keys);

}  // namespace floorplan
