#pragma once

#include "table/table.h"

namespace floorplan {

/// How DuckDB names and spells what it reads from Parquet. It takes no notice of Arrow's embedded schema.

/// It renames columns and struct fields whose names repeat in any letter case, or are empty.
std::vector<std::string> duckDbNames(std::vector<std::string> names);
std::vector<std::string> duckDbNames(const Table& table);
std::vector<std::string> duckDbNames(const Schema& schema);

/// Whether only Arrow's schema makes a time of it, so that DuckDB reads the integer that is stored.
bool isReadAsInteger(const ValueType& type);

/// The type that DuckDB reads a field as.
std::string duckDbType(const Column& column, const Field& field);

/// An expression for the cell text of `operand`, as near to it as DuckDB's own casts come.
std::string duckDbText(const Column& column, const Field& field, const std::string& operand);

/// An expression that compares as `operand`, which is of `type`, does here.
std::string duckDbComparable(const ValueType& type, const std::string& operand);

}  // namespace floorplan
