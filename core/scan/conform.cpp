#include "scan/conform.h"

#include "table/column_mapping.h"
#include "table/promotion.h"
#include "vector/assemble.h"
#include "vector/reshape.h"
#include "vector/unshred.h"

namespace floorplan {
namespace {

VectorPtr promote(const Vector& vector, const ValueType& from, const ValueType& to) {
  VectorBuilder promoted(to.width);
  for (size_t row = 0; row < vector.size; ++row) {
    if (vector.isNull(row)) {
      promoted.addNull();
    } else {
      appendPromoted(promoted.bytes(), from, to, vector.value(row));
      promoted.endValue();
    }
  }
  const std::shared_ptr<Vector> result = promoted.finish();
  result->lost = vector.lost;
  return result;
}

/// A field is null wherever its struct is, whatever its default.
VectorPtr addedField(const Vector& parent, const TableColumn& column, const Field& field) {
  std::vector<uint32_t> rows(parent.size);
  for (size_t row = 0; row < parent.size; ++row) rows[row] = parent.isNull(row) ? kNoRow : 0;
  return take(flatten(defaultVector(column, field, 1)), rows);
}

}  // namespace

VectorPtr defaultVector(const TableColumn& column, const Field& field, size_t rows) {
  const FieldType type{column.column.get(), &field};
  const auto given = column.defaults.find(field.element);
  const bool isNull = given == column.defaults.end();
  if (type.isFlat())
    return constantVector(type.value().width, isNull ? std::nullopt : std::optional<Bytes>(given->second), rows);
  if (isNull) {
    const VectorPtr none = Assembler(type, false).assemble(std::vector<Slice>(field.leafCount), 0);
    return take(none, std::vector<uint32_t>(rows, kNoRow));
  }
  const auto vector = std::make_shared<Vector>(Vector{.form = Vector::Form::Struct, .size = rows});
  for (const Field& child : field.children) vector->children.push_back(addedField(*vector, column, child));
  return vector;
}

VectorPtr conform(const VectorPtr& vector, FieldType stored, const TableColumn& column, const Field& field) {
  const FieldType wanted{column.column.get(), &field};
  if (isAlwaysNull(*stored.column, *stored.field)) return addedField(*vector, column, field);
  if (wanted.isFlat())
    return isStoredAs(stored.value(), wanted.value()) ? vector : promote(*vector, stored.value(), wanted.value());

  const auto result =
      std::make_shared<Vector>(Vector{.form = vector->form, .size = vector->size, .lost = vector->lost});
  result->nulls.append(vector->nulls);
  result->offsets.append(vector->offsets);
  if (field.shape == Shape::Variant) {
    result->children = unshred(stored, *vector);
    return result;
  }
  for (size_t i = 0; i < field.children.size(); ++i) {
    const Field& child = field.children[i];
    const Field* own = field.shape == Shape::Struct ? counterpart(field, child, *stored.field) : stored.child(i).field;
    result->children.push_back(
        own ? conform(vector->children[own - stored.field->children.data()], {stored.column, own}, column, child)
            : addedField(*vector, column, child));
  }
  return result;
}

}  // namespace floorplan
