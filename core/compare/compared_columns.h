#pragma once

#include "compare/common_type.h"
#include "scan/field_reader.h"

namespace floorplan::compare {

/// One table's half of a column that both have.
struct ComparedColumn {
  /// Its position in the table, and in the schema of the changes.
  int32_t own = 0;
  int32_t common = 0;
  Spelling spelling = Spelling::None;
  bool isKey = false;

  void fields(this auto& self, auto&& f) {
    f(1, "own", self.own);
    f(2, "common", self.common);
    f(3, "spelling", self.spelling);
    f(4, "isKey", self.isKey);
  }
};

/// Gives some of one table's columns in the types that they are compared in.
class ComparedColumns {
 public:
  ComparedColumns(const Table& table, const Schema& changes, std::vector<ComparedColumn> columns);

  const Table& table() const { return table_; }
  std::span<const ComparedColumn> all() const { return columns_; }
  std::span<const TableField> fields() const { return fields_; }
  FieldType type(size_t index) const { return FieldType::of(changes_.columns[columns_[index].common]); }
  ComparedColumns onlyKey() const;

  /// From a batch of `fields`. Fails if a cell is lost, or with `Inexact`.
  Batch convert(const Batch& batch) const;

 private:
  const Table& table_;
  const Schema& changes_;
  std::vector<ComparedColumn> columns_;
  std::vector<TableField> fields_;
};

/// A value does not fit its column's common type, so the comparison must start again with that column as text.
struct Inexact : Failure {
  int32_t common;

  Inexact(Finding what, int32_t column) : Failure(std::move(what)), common(column) {}
};

}  // namespace floorplan::compare
