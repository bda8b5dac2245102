#pragma once

#include "sql/expression.h"

/// From conditions to the filters that scans run, and that statistics answer.
namespace floorplan::sql {

/// The text of a WHERE clause. Fails with `bad-query`, placed in the text.
Filter parseFilter(const Table& table, Bytes text);

/// A filter of tests alone, which keeps at least the rows for which a condition is true.
Filter impliedFilter(const Table& table, const ExpressionPtr& condition);

}  // namespace floorplan::sql
