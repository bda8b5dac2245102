#include "sql/inputs.h"

namespace floorplan::sql {

void Inputs::add(const Expression& expression) { add(expression, false); }

void Inputs::add(const Expression& expression, bool isShapeOnly) {
  for (const ExpressionPtr& operand : expression.operands) add(*operand, expression.readsShapeOnly);
  if (expression.form != Expression::Form::Input) return;
  Use& use = uses_[expression.input];
  use.field = expression.type.stored.field;
  use.isShapeOnly &= isShapeOnly && !expression.type.has(Shape::Value);
}

bool Inputs::readsColumn(size_t column) const {
  const auto next = uses_.lower_bound({column});
  return next != uses_.end() && next->first.column == column;
}

std::vector<TableField> Inputs::fieldsOf(const Table& table) const {
  std::vector<TableField> fields;
  for (const auto& [input, use] : uses_) {
    if (std::cmp_less(input.column, table.columnCount()))
      fields.push_back({static_cast<int>(input.column), use.field, use.isShapeOnly});
  }
  return fields;
}

Rows Inputs::rowsOf(const Batch& scanned) const {
  Rows rows(scanned.size);
  auto use = uses_.begin();
  for (const VectorPtr& vector : scanned.vectors) rows.set((use++)->first, vector);
  return rows;
}

}  // namespace floorplan::sql
