#include "compare/common_type.h"

#include <charconv>
#include <cmath>
#include <functional>

#include "column/key.h"
#include "column/value_text.h"
#include "table/column_mapping.h"
#include "table/widening.h"
#include "vector/assemble.h"
#include "vector/cell_text.h"
#include "vector/reshape.h"

namespace floorplan::compare {
namespace {

/// A partition value such as `007` is a number only in its order, and no other spelling equals it.
bool isSpelledValue(const Column& column) {
  return column.isFlat() && column.leaves[0].type.isText() && !column.leaves[0].type.comparesAsBytes();
}

Spelling spellingFor(const Column& before, const Column& after) {
  if (!before.isFlat() || !after.isFlat() || isSpelledValue(before) || isSpelledValue(after)) return Spelling::CellText;
  const ValueType& a = before.leaves[0].type;
  const ValueType& b = after.leaves[0].type;
  if (a.isNumber() && b.isNumber()) return Spelling::Digits;
  const bool hasInt96 = a.kind == Kind::Int96 || b.kind == Kind::Int96;
  return a.isInstant() && b.isInstant() && hasInt96 ? Spelling::WithoutZone : Spelling::CellText;
}

void appendFloatDigits(Output& out, const ValueType& type, double number) {
  constexpr size_t kLongest = 400;
  char* start = out.extend(kLongest);
  // Adding zero turns -0 into +0.
  number += 0.0;
  out.endAt(type.kind == Kind::Double
                ? std::to_chars(start, out.end(), number, std::chars_format::fixed).ptr
                : std::to_chars(start, out.end(), static_cast<float>(number), std::chars_format::fixed).ptr);
}

void appendDigits(Output& out, const ValueType& type, Bytes value) {
  if (type.isFloat() && std::isfinite(asDouble(type, value)))
    return appendFloatDigits(out, type, asDouble(type, value));
  appendValue(out, type, value);
  if (type.kind != Kind::Decimal || type.scale <= 0) return;
  const size_t last = out.view().find_last_not_of('0');
  out.resize(out[last] == '.' ? last : last + 1);
}

void appendWithoutZone(Output& out, const ValueType& type, Bytes value) {
  appendValue(out, type, value);
  if (out.view().ends_with('Z')) out.resize(out.size() - 1);
}

VectorPtr mapValues(const Vector& vector, uint32_t width, const std::function<void(Output&, Bytes)>& append) {
  VectorBuilder builder(width);
  for (size_t row = 0; row < vector.size; ++row) {
    if (vector.isNull(row)) {
      builder.addNull();
      continue;
    }
    append(builder.bytes(), vector.value(row));
    builder.endValue();
  }
  return builder.finish();
}

VectorPtr allNull(FieldType type, size_t rows) {
  if (type.isFlat()) return constantVector(type.value().width, std::nullopt, rows);
  const VectorPtr none = Assembler(type, false).assemble(std::vector<Slice>(type.field->leafCount), 0);
  return take(none, std::vector<uint32_t>(rows, kNoRow));
}

VectorPtr convert(FieldType from, FieldType to, const VectorPtr& vector);

std::vector<VectorPtr> convertChildren(FieldType from, FieldType to, const Vector& vector) {
  const bool hasNames = vector.form == Vector::Form::Struct;
  std::vector<VectorPtr> children;
  size_t used = 0;
  for (size_t i = 0; i < to.field->children.size(); ++i) {
    const Field* own = hasNames ? counterpart(*to.field, to.field->children[i], *from.field) : &from.field->children[i];
    used += own ? 1 : 0;
    children.push_back(
        own ? convert({from.column, own}, to.child(i), vector.children[own - from.field->children.data()])
            : allNull(to.child(i), vector.size));
  }
  if (used < vector.children.size()) fail(Cause::SchemaDrift, "A field has no place in the common type.");
  return children;
}

VectorPtr convert(FieldType from, FieldType to, const VectorPtr& vector) {
  if (isAlwaysNull(*from.column, *from.field)) return allNull(to, vector->size);
  if (from.shape() != to.shape() || from.field->children.size() > to.field->children.size())
    fail(Cause::SchemaDrift, "A field does not have the shape of the common type.");
  if (from.isFlat()) {
    if (from.value() == to.value()) return vector;
    return mapValues(*vector, to.value().width,
                     [&](Output& out, Bytes value) { appendConverted(out, from.value(), to.value(), value); });
  }
  auto converted = std::make_shared<Vector>(
      Vector{.form = vector->form, .size = vector->size, .children = convertChildren(from, to, *vector)});
  converted->nulls.append(vector->nulls);
  converted->offsets.append(vector->offsets);
  return converted;
}

}  // namespace

Names namesOf(Spelling) {
  static constexpr std::string_view kNames[] = {"none", "cell-text", "digits", "without-zone"};
  return kNames;
}

CommonType commonType(const SharedColumn& before, const SharedColumn& after, bool isInexact) {
  const bool mayUnite = !isInexact && !isSpelledValue(*before) && !isSpelledValue(*after);
  if (const SharedColumn united = mayUnite ? uniteTypes(before, after) : nullptr) return {withModernCalendar(*united)};
  return {std::make_shared<const Column>(makeColumn(element::string(), before->name())), spellingFor(*before, *after)};
}

VectorPtr toCommonType(const Column& own, const Column& common, Spelling spelling, const VectorPtr& vector) {
  if (spelling == Spelling::None) return convert(FieldType::of(own), FieldType::of(common), vector);
  if (spelling == Spelling::CellText) return spell(FieldType::of(own), *vector, {});
  const auto append = spelling == Spelling::Digits ? appendDigits : appendWithoutZone;
  return mapValues(*vector, 0, [&](Output& out, Bytes value) { append(out, own.leaves[0].type, value); });
}

}  // namespace floorplan::compare
