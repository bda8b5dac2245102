#pragma once

#include "table/table.h"
#include "vector/vector.h"

/// Vectors of the types that a Delta or Iceberg table declares, from those of the types that its files store.
namespace floorplan {

/// The rows of one of `column`'s fields in a file that lacks it: its default, or nulls.
VectorPtr defaultVector(const TableColumn& column, const Field& field, size_t rows);

/// `stored` has the table's names for its fields. Those that the table has dropped are left out, those that it has
/// added get their defaults, and values are promoted.
VectorPtr conform(const VectorPtr& vector, FieldType stored, const TableColumn& column, const Field& field);

}  // namespace floorplan
