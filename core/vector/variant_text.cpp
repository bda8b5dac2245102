#include "vector/variant_text.h"

#include "column/value_text.h"
#include "column/variant.h"
#include "vector/variant_place.h"

namespace floorplan {
namespace {

/// Puts a Variant together from its pairs of `value` and `typed_value`, by the specification's rules on shredding.
class Unshredder {
 public:
  explicit Unshredder(Bytes metadata) : reader_(metadata) {}

  /// Returns false, having written nothing, for a value that is missing.
  bool appendPair(Output& out, VariantPlace pair) {
    const std::optional<VariantPlace> untyped = pair.member("value");
    std::optional<Bytes> value;
    if (untyped && untyped->type.isFlat()) value = untyped->vector->value(untyped->row);
    if (const std::optional<VariantPlace> typed = pair.member("typed_value")) {
      appendTyped(out, *typed, value);
      return true;
    }
    if (value) reader_.appendJson(out, *value);
    return value.has_value();
  }

 private:
  bool appendMember(Output& out, VariantPlace pair) {
    if (pair.type.shape() != Shape::Struct) rejectShredding("a shredded field that is not a group");
    return !pair.isNull() && appendPair(out, pair);
  }

  void appendTyped(Output& out, VariantPlace typed, std::optional<Bytes> rest) {
    if (typed.type.shape() == Shape::Struct) return appendObject(out, typed, rest);
    if (rest) rejectShredding("both a value and a typed value");
    if (typed.type.shape() == Shape::List) return appendArray(out, typed);
    if (!typed.type.isFlat()) rejectShredding("a type that cannot be shredded");
    appendJsonValue(out, typed.type.value(), typed.vector->value(typed.row));
  }

  void appendArray(Output& out, VariantPlace list) {
    const size_t first = list.vector->offsets[list.row];
    out.push('[');
    for (size_t item = first; item < list.vector->offsets[list.row + 1]; ++item) {
      if (item > first) out.push(',');
      if (!appendMember(out, list.child(0, item))) out += "null";
    }
    out.push(']');
  }

  void appendObject(Output& out, VariantPlace object, std::optional<Bytes> rest) {
    const Field& shredded = *object.type.field;
    std::vector<VariantField> fields = rest ? reader_.fieldsOf(*rest) : std::vector<VariantField>();
    // Where a writer has stored a field both ways, the shredded one counts.
    std::erase_if(fields, [&](const VariantField& field) { return shredded.child(field.name) != nullptr; });
    Output json;
    for (size_t i = 0; i < shredded.children.size(); ++i) {
      json.clear();
      if (appendMember(json, object.child(i, object.row)))
        fields.push_back({shredded.children[i].name, std::string(json.view())});
    }
    appendVariantObject(out, std::move(fields));
  }

  VariantReader reader_;
};

}  // namespace

void appendVariant(Output& out, FieldType type, const Vector& vector, size_t row) {
  const VariantPlace variant{type, &vector, row};
  const std::optional<VariantPlace> metadata = variant.member("metadata");
  if (!metadata) rejectShredding("no metadata");
  if (!Unshredder(metadata->vector->value(row)).appendPair(out, variant)) out += "null";
}

}  // namespace floorplan
