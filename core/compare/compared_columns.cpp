#include "compare/compared_columns.h"

namespace floorplan::compare {

ComparedColumns::ComparedColumns(const Table& table, const Schema& changes, std::vector<ComparedColumn> columns)
    : table_(table), changes_(changes), columns_(std::move(columns)) {
  for (const ComparedColumn& column : columns_) {
    if (column.own >= table.columnCount() || std::cmp_greater_equal(column.common, changes.columns.size()))
      fail(Cause::BadQuery, "The comparison has no such column.");
    fields_.push_back(TableField::of(table, column.own));
  }
}

ComparedColumns ComparedColumns::onlyKey() const {
  std::vector<ComparedColumn> key = columns_;
  std::erase_if(key, [](const ComparedColumn& column) { return !column.isKey; });
  return {table_, changes_, std::move(key)};
}

Batch ComparedColumns::convert(const Batch& batch) const {
  Batch converted{batch.size};
  for (size_t i = 0; i < columns_.size(); ++i) {
    const ComparedColumn& column = columns_[i];
    const VectorPtr& vector = batch.vectors[i];
    if (!vector->lost.empty())
      fail(Finding(*vector->lost[0].loss).advising("Lost cells cannot be compared. Repair the table first."));
    const Result<VectorPtr> common =
        attempt([&] { return toCommonType(table_.column(column.own), *type(i).column, column.spelling, vector); });
    if (!common && column.spelling == Spelling::None) throw Inexact(common.error(), column.common);
    if (!common) fail(common.error());
    converted.vectors.push_back(*common);
  }
  return converted;
}

}  // namespace floorplan::compare
