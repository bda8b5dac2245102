#pragma once

#include "table/table.h"

namespace floorplan::sql {

/// A filter's text as a condition that keeps the same rows in DuckDB, or nothing for an empty filter.
std::string duckDbCondition(const Table& table, Bytes filter);

}  // namespace floorplan::sql
