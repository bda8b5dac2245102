#pragma once

#include "lake/schema.h"

namespace floorplan::lake {

/// Where a table's columns are in one file.
struct FileProjection {
  /// The file's schema, with each field under the name that the table has for it now.
  std::shared_ptr<const Schema> schema;
  /// For each of the table's columns, its position in the file or -1.
  std::vector<int> columnOf;
};

/// Fails with `schema-drift` if the file stores a field as something that the table's type cannot be read from.
FileProjection project(const Schema& stored, const TableSchema& table);

}  // namespace floorplan::lake
