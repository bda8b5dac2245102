#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// `value.name`, of a struct, a Variant, or a map whose keys are text.
ExpressionPtr bindField(const ExpressionPtr& value, const std::string& name, Place place);

/// `value[index]`, of a list, a map, a struct, a Variant or a text.
ExpressionPtr bindIndex(const ExpressionPtr& value, const ExpressionPtr& index, Place place);

/// Of a list or a map.
ExpressionPtr bindLength(const ExpressionPtr& list, Place place);
ExpressionPtr bindListContains(const ExpressionPtr& list, const ExpressionPtr& value, Place place);

/// For each item of a list vector, the row that holds it.
Buffer<uint32_t> rowsOfItems(const Vector& list);

}  // namespace floorplan::sql
