#pragma once

#include <map>

#include "sql/evaluate.h"

namespace floorplan::sql {

/// The inputs that some expressions read.
class Inputs {
 public:
  void add(const Expression& expression);
  bool readsColumn(size_t column) const;

  /// The fields to scan for those that are a table's.
  std::vector<TableField> fieldsOf(const Table& table) const;
  /// From a vector for each of those fields.
  Rows rowsOf(const Batch& scanned) const;

 private:
  struct Use {
    const Field* field = nullptr;
    bool isShapeOnly = true;
  };

  void add(const Expression& expression, bool isShapeOnly);

  std::map<Input, Use> uses_;
};

}  // namespace floorplan::sql
