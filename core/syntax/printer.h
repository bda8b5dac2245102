#pragma once

#include "syntax/syntax.h"

namespace floorplan::sql {

/// An expression as DuckDB's SQL, with the parentheses that it needs. It also names a result's columns.
std::string print(const Syntax& syntax);

}  // namespace floorplan::sql
