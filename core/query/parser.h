#pragma once

#include "query/filter.h"
#include "query/names.h"

namespace floorplan {

struct ParsedFilter {
  Filter filter;
  /// The same condition for DuckDB, or nothing for an empty filter.
  std::string sql;
};

/// The text of a SQL WHERE clause. Fails with `bad-query`, placed in the text.
ParsedFilter parseFilter(const Table& table, Bytes text);

/// Cell text as a filter's literal.
std::string spellLiteral(const ValueType& type, Bytes value);
/// A test of a column against cell text, as a filter spells it. `is` is a comparison, `contains`, `null` or `not-null`.
std::string spellCondition(const ColumnNames& names, int column, Bytes is, Bytes value);

}  // namespace floorplan
