#pragma once

#include <unordered_map>

#include "table/table.h"

namespace floorplan {

/// A column, or a field of its structs.
struct FieldRef {
  int column = 0;
  const Field* field = nullptr;
  /// The names below the column.
  std::vector<std::string> path;
};

/// How filters name a table's columns: in any letter case, or as `#3` where a name is not enough.
class ColumnNames {
 public:
  explicit ColumnNames(const Table& table);

  const Table& table() const { return table_; }
  /// `names` are the parts of `a.b.c`. The error says what is wrong.
  std::expected<FieldRef, std::string> resolve(std::span<const std::string> names, std::optional<int> position) const;
  std::string referenceTo(int column) const;
  /// The same for the column's root, or a field of its structs.
  std::string referenceTo(int column, const Field& field) const;
  /// The column's own, then those of its structs' fields.
  std::vector<std::string> referencesTo(int column) const;

 private:
  std::vector<int> columnsNamed(const std::string& name) const;

  const Table& table_;
  std::unordered_multimap<std::string, int> byFoldedName_;
};

}  // namespace floorplan
