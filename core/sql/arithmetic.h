#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// `+ - * / // %`, with DuckDB's result types. An exact result that does not fit its type is a failure.
ExpressionPtr bindArithmetic(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place);
ExpressionPtr bindNegation(const ExpressionPtr& value, Place place);

}  // namespace floorplan::sql
