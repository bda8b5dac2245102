#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// `= != < <= > >=`
ExpressionPtr bindComparison(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place);
ExpressionPtr bindIn(const ExpressionPtr& value, const Expressions& list, Place place);
/// `escape` may be null.
ExpressionPtr bindLike(const ExpressionPtr& text, const ExpressionPtr& pattern, const ExpressionPtr& escape,
                       bool ignoresCase, Place place);
ExpressionPtr bindIsNull(const ExpressionPtr& value, Place place);
ExpressionPtr bindIsDistinct(const ExpressionPtr& left, const ExpressionPtr& right, Place place);

/// As a boolean. A number is true unless it is zero.
ExpressionPtr asCondition(const ExpressionPtr& value);
ExpressionPtr bindNot(const ExpressionPtr& condition, Place place);
/// `form` is And or Or.
ExpressionPtr bindLogic(Expression::Form form, Expressions conditions, Place place);

}  // namespace floorplan::sql
