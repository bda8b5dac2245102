#pragma once

#include <unordered_map>

#include "table/table.h"

namespace floorplan {

/// How SQL finds a column by name: in any letter case, or as `#3` where a name is not enough.
class NameIndex {
 public:
  explicit NameIndex(std::vector<std::string> names);
  explicit NameIndex(const Table& table);

  size_t size() const { return names_.size(); }
  const std::string& name(size_t column) const { return names_[column]; }

  struct Found {
    size_t column;
    /// The names that are left, which are fields below the column.
    std::span<const std::string> fields;
  };
  /// `names` are the parts of `a.b.c`, and `position` the digits of a first part such as `#3`, or empty. The error says
  /// what is wrong.
  std::expected<Found, std::string> find(std::span<const std::string> names, Bytes position) const;

  /// The text that finds a column.
  std::string referenceTo(size_t column) const;

 private:
  std::vector<size_t> columnsNamed(const std::string& name) const;

  std::vector<std::string> names_;
  std::unordered_multimap<std::string, size_t> byFoldedName_;
};

/// How SQL names a table's columns and the fields of their structs.
class ColumnNames {
 public:
  explicit ColumnNames(const Table& table) : table_(table), index_(table) {}

  const Table& table() const { return table_; }
  std::string referenceTo(int column) const { return index_.referenceTo(column); }
  /// The same for the column's root, or a field of its structs.
  std::string referenceTo(int column, const Field& field) const;
  /// The column's own, then those of its structs' fields.
  std::vector<std::string> referencesTo(int column) const;

 private:
  const Table& table_;
  NameIndex index_;
};

/// A struct's field, in any letter case. The error says what is wrong.
std::expected<const Field*, std::string> findField(const Field& parent, const std::string& name);

/// The name that was most likely meant, if any is near.
std::optional<size_t> nearestName(std::span<const std::string> names, Bytes typed);

}  // namespace floorplan
