#include "vector/variant_text.h"

#include "column/value_text.h"
#include "column/variant.h"

namespace floorplan {
namespace {

/// One row of a field of the Variant's group.
struct Place {
  FieldType type;
  const Vector* vector;
  size_t row;

  bool isNull() const { return vector->isNull(row); }
  Place child(size_t index, size_t childRow) const {
    return {type.child(index), vector->children[index].get(), childRow};
  }

  /// Nothing if there is no such field, or it is null here.
  std::optional<Place> member(Bytes name) const {
    const Field* field = type.field->child(name);
    if (!field) return std::nullopt;
    const Place place = child(field - type.field->children.data(), row);
    return place.isNull() ? std::nullopt : std::optional(place);
  }
};

[[noreturn]] void reject(const char* found) { fail(Cause::PageDamaged, "expected a shredded Variant, found ", found); }

/// Puts a Variant together from its pairs of `value` and `typed_value`, by the specification's rules on shredding.
class Unshredder {
 public:
  explicit Unshredder(Bytes metadata) : reader_(metadata) {}

  /// Returns false, having written nothing, for a value that is missing.
  bool appendPair(Output& out, Place pair) {
    const std::optional<Place> untyped = pair.member("value");
    std::optional<Bytes> value;
    if (untyped && untyped->type.isFlat()) value = untyped->vector->value(untyped->row);
    if (const std::optional<Place> typed = pair.member("typed_value")) {
      appendTyped(out, *typed, value);
      return true;
    }
    if (value) reader_.appendJson(out, *value);
    return value.has_value();
  }

 private:
  bool appendMember(Output& out, Place pair) {
    if (pair.type.shape() != Shape::Struct) reject("a shredded field that is not a group");
    return !pair.isNull() && appendPair(out, pair);
  }

  void appendTyped(Output& out, Place typed, std::optional<Bytes> rest) {
    if (typed.type.shape() == Shape::Struct) return appendObject(out, typed, rest);
    if (rest) reject("both a value and a typed value");
    if (typed.type.shape() == Shape::List) return appendArray(out, typed);
    if (!typed.type.isFlat()) reject("a type that cannot be shredded");
    appendJsonValue(out, typed.type.value(), typed.vector->value(typed.row));
  }

  void appendArray(Output& out, Place list) {
    const size_t first = list.vector->offsets[list.row];
    out.push('[');
    for (size_t item = first; item < list.vector->offsets[list.row + 1]; ++item) {
      if (item > first) out.push(',');
      if (!appendMember(out, list.child(0, item))) out += "null";
    }
    out.push(']');
  }

  void appendObject(Output& out, Place object, std::optional<Bytes> rest) {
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
  const Place variant{type, &vector, row};
  const std::optional<Place> metadata = variant.member("metadata");
  if (!metadata) reject("no metadata");
  if (!Unshredder(metadata->vector->value(row)).appendPair(out, variant)) out += "null";
}

}  // namespace floorplan
