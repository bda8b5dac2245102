#pragma once

#include "sql/expression.h"
#include "table/type_union.h"

/// Between values as Parquet stores them and values as kernels take them. A column that a query only passes on is never
/// loaded, and so keeps its exact type.
namespace floorplan::sql {

/// In its type's Storage, unless that type is Other.
ExpressionPtr loaded(ExpressionPtr value);

/// As `resultColumn` stores it.
ExpressionPtr stored(ExpressionPtr value);
SharedColumn resultColumn(const Type& type, const std::string& name);

/// Text that compares as the value does.
ExpressionPtr orderKey(const ExpressionPtr& value);

/// The cell text of a value, as a string.
ExpressionPtr spelled(const ExpressionPtr& value);
/// The same for one row, which is not null.
std::string textOf(const Type& type, const Vector& vector, size_t row);

}  // namespace floorplan::sql
