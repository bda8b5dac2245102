#pragma once

#include "scan/field_reader.h"
#include "table/type_union.h"

namespace floorplan {

/// A column by its position, or a field of its structs, as the host names them.
struct FieldName {
  int32_t column = 0;
  /// The names below the column, joined by dots.
  std::optional<std::string> path;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "path", self.path);
  }
};

/// Fails with `bad-query` if the table has no such field.
TableField findField(const Table& table, const FieldName& name);
std::vector<TableField> findFields(const Table& table, std::span<const FieldName> names);

/// The fields that are read, each as the column that it becomes. That of a struct's field is named `struct.field`.
struct Projection {
  std::vector<TableField> fields;
  std::vector<SharedColumn> columns;

  Projection(const Table& table, std::span<const FieldName> names);
  /// Of columns that are computed, and so have no fields.
  explicit Projection(std::vector<SharedColumn> computed) : columns(std::move(computed)) {}
};

}  // namespace floorplan
