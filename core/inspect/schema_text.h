#pragma once

#include "format/schema.h"

namespace floorplan {

enum class SchemaFormat : uint8_t { Parquet, Sql, Json };
Names namesOf(SchemaFormat);

/// In the notation of the format's specification.
std::string parquetMessage(const Schema& schema);
/// In DuckDB's dialect, for a table named after the file at `path`.
std::string createTableSql(const Schema& schema, std::string_view path);

}  // namespace floorplan
