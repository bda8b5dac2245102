#include "sql/nested.h"

#include "query/names.h"
#include "sql/cast.h"
#include "sql/comparison.h"
#include "sql/evaluate.h"
#include "sql/functions.h"
#include "sql/json_path.h"
#include "vector/reshape.h"

namespace floorplan::sql {
namespace {

/// Finds, for each row, the first of a list's items or a map's keys that equals the row's value.
class Search {
 public:
  Search(const Expression& list, const ExpressionPtr& value, Place place) {
    const ExpressionPtr item = makeInput({0}, Type::of(list.type.stored.child(0)), place);
    isMatch_ =
        bindComparison("=", item, value->isConstant() ? value : makeInput({1}, value->type, value->place), place);
  }

  Buffer<uint32_t> run(const Batch& operands) const {
    const Buffer<uint32_t> rows = rowsOfItems(*operands.vectors[0]);
    const Batch items{rows.size(), {operands.vectors[0]->children[0], take(operands.vectors[1], rows)}};
    Buffer<uint32_t> found;
    found.assign(operands.size, kNoRow);
    for (const uint32_t item : rowsWhere(*isMatch_, Rows(items))) found[rows[item]] = std::min(found[rows[item]], item);
    return found;
  }

 private:
  ExpressionPtr isMatch_;
};

ExpressionPtr bindLookup(const ExpressionPtr& map, const ExpressionPtr& key, Place place) {
  return makeCall("lookup", Type::of(map->type.stored.child(1)), place, {map, key},
                  [search = Search(*map, key, place)](const Batch& operands) {
                    return take(operands.vectors[0]->children[1], search.run(operands));
                  });
}

/// Positions count from 1, or from the end if they are negative.
NewVector takeItems(const Batch& operands) {
  const Vector& list = *operands.vectors[0];
  const Reader<int64_t> positions(*operands.vectors[1]);
  Buffer<uint32_t> items(operands.size);
  for (size_t row = 0; row < operands.size; ++row) {
    const int64_t size = list.offsets[row + 1] - list.offsets[row];
    const int64_t position = operands.vectors[1]->isNull(row) ? 0 : positions[row];
    const int64_t index = position < 0 ? size + position : position - 1;
    items[row] = index >= 0 && index < size ? list.offsets[row] + static_cast<uint32_t>(index) : kNoRow;
  }
  return take(list.children[0], items);
}

ExpressionPtr bindStructField(const ExpressionPtr& value, const std::string& name, Place place) {
  const FieldType parent = value->type.stored;
  const auto child = findField(*parent.field, name);
  if (!child) failAt(place, child.error());
  const auto index = static_cast<size_t>(*child - parent.field->children.data());
  const Type type = Type::of(parent.child(index));
  // A field of an input is an input, so that the struct's other fields need not be read.
  if (value->form == Expression::Form::Input) {
    Input input = value->input;
    input.path.push_back(index);
    return makeInput(std::move(input), type, place, value->name + "." + name);
  }
  return makeCall(message("field ", index), type, place, {value}, [index](const Batch& operands) {
    return take(operands.vectors[0]->children[index], allPositions(operands.size));
  });
}

}  // namespace

ExpressionPtr bindField(const ExpressionPtr& value, const std::string& name, Place place) {
  if (value->type.has(Shape::Struct)) return bindStructField(value, name, place);
  if (value->type.id == Type::Id::Variant || value->type.has(Shape::Map))
    return bindIndex(value, bindLiteral({.form = Syntax::Form::String, .text = name, .place = place}), place);
  failAt(place, message(value->form == Expression::Form::Input ? value->name : "This",
                        " is not a struct, so it has no field ", name, ".",
                        value->type.has(Shape::List)       ? " Take one item first, with [1] or unnest."
                        : value->type.id == Type::Id::Text ? " For JSON text, use ->>."
                                                           : ""));
}

ExpressionPtr bindIndex(const ExpressionPtr& value, const ExpressionPtr& index, Place place) {
  const Type& type = value->type;
  if (type.id == Type::Id::Variant) return bindVariantPart(value, index, place);
  if (type.has(Shape::Map)) return bindLookup(value, index, place);
  if (type.has(Shape::Struct) && index->literal == Syntax::Form::String)
    return bindStructField(value, std::string(constantOf<Bytes>(*index)), place);
  if (type.id == Type::Id::Text)
    return bindFunction("substr", {value, index, makeConstant(kBigint, bytesOf(int64_t{1}))}, place);
  if (!type.has(Shape::List))
    failAt(value->place, message("Expected a list or a map before the [, found ", type.name(), "."));
  if (index->type.id != Type::Id::Integer && index->type.id != Type::Id::Null)
    failAt(index->place, message("Expected a position in the list, from 1, found ", index->type.name(), "."));
  return makeCall("item", Type::of(type.stored.child(0)), place, {value, cast(index, kBigint)}, takeItems);
}

ExpressionPtr bindLength(const ExpressionPtr& list, Place place) {
  const auto measure = [](const Batch& operands) {
    const Buffer<uint32_t>& offsets = operands.vectors[0]->offsets;
    NewVector lengths = newResult(sizeof(int64_t), operands);
    for (size_t row = 0; row < operands.size; ++row) setValue<int64_t>(*lengths, row, offsets[row + 1] - offsets[row]);
    return lengths;
  };
  return finish(
      {.type = kBigint, .place = place, .name = "len", .operands = {list}, .kernel = measure, .readsShapeOnly = true});
}

ExpressionPtr bindListContains(const ExpressionPtr& list, const ExpressionPtr& value, Place place) {
  return makeCall("list_contains", kBoolean, place, {list, value},
                  [search = Search(*list, value, place)](const Batch& operands) {
                    const Buffer<uint32_t> found = search.run(operands);
                    NewVector result = newResult(1, operands);
                    for (size_t row = 0; row < operands.size; ++row) setValue(*result, row, found[row] != kNoRow);
                    return result;
                  });
}

Buffer<uint32_t> rowsOfItems(const Vector& list) {
  Buffer<uint32_t> rows(list.offsets[list.size]);
  for (uint32_t row = 0; row < list.size; ++row)
    std::fill(rows.begin() + list.offsets[row], rows.begin() + list.offsets[row + 1], row);
  return rows;
}

}  // namespace floorplan::sql
