#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// A value that does not convert is a failure, or with `isTry` a null.
ExpressionPtr cast(const ExpressionPtr& value, const Type& to, Place place, bool isTry = false);
inline ExpressionPtr cast(const ExpressionPtr& value, const Type& to) { return cast(value, to, value->place); }

/// The type of a value beside another: its own, or the other's if it is a literal that fits that.
Type typeBeside(const Expression& value, const Type& other);

/// Casts them all to the type that they have in common, and returns that. Fails if they have none.
Type unify(std::span<ExpressionPtr> values);

/// Whether a timestamp that is read from text is moved by the offset in that text. These are DuckDB's rules.
inline bool heedsOffset(bool isUtc, bool inNanos) { return isUtc || inNanos; }

ExpressionPtr bindLiteral(const Syntax& literal);

}  // namespace floorplan::sql
