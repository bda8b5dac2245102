#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// `INTERVAL amount unit`, or `INTERVAL '1 day 2 hours'` where `unit` is empty.
ExpressionPtr bindInterval(const ExpressionPtr& amount, Bytes unit, Place place);

/// Sums and differences of dates, timestamps and intervals. Null if there is no such operation.
ExpressionPtr bindTimeArithmetic(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place);

}  // namespace floorplan::sql
