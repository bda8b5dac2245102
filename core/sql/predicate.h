#pragma once

#include "sql/expression.h"

/// A column against constants. Such a test places the constants among the column's keys, and so needs no cast: it is
/// exact for every type that a file can have, and statistics can answer it too.
namespace floorplan::sql {

/// These two give null unless `value` is as a file stores it, and the others are constants that suit it.
ExpressionPtr testComparison(Bytes symbol, const ExpressionPtr& value, const ExpressionPtr& constant, Place place);
ExpressionPtr testMembership(const ExpressionPtr& value, const Expressions& constants, Place place);

/// Matches the cell text of a stored value. `name` tells this pattern from others.
ExpressionPtr testPattern(const ExpressionPtr& value, Pattern pattern, const std::string& name, bool matchesShownText,
                          Place place);

/// Whether equality with these literals goes by the cell text. It does for a geometry, for text whose stray bytes are
/// shown as escapes, and for a quoted partition value, whose spelling counts: '1.10' is not 1.1.
bool comparesText(const ValueType& type, std::span<const Syntax> literals);

}  // namespace floorplan::sql
