#pragma once

#include "query/filter.h"
#include "query/names.h"

namespace floorplan {

/// Cell text as a filter's literal.
std::string spellLiteral(const ValueType& type, Bytes value);
/// A test of a column against cell text, as a filter spells it. `is` is a comparison, `contains`, `null` or `not-null`.
std::string spellCondition(const ColumnNames& names, TableField field, Bytes is, Bytes value);

}  // namespace floorplan
