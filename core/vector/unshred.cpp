#include "vector/unshred.h"

#include "column/variant_writer.h"
#include "vector/variant_place.h"

namespace floorplan {
namespace {

/// Follows the specification's rules on shredding, as the text of a Variant does, but writes the binary encoding.
class ValueJoiner {
 public:
  explicit ValueJoiner(Bytes metadata) : writer_(metadata) {}

  /// Nothing for a value that is missing.
  std::optional<std::string> join(VariantPlace pair) {
    if (pair.type.isFlat()) rejectShredding("a shredded field that is not a group");
    if (pair.isNull()) return std::nullopt;
    const std::optional<VariantPlace> untyped = pair.member("value");
    std::optional<std::string> value;
    if (untyped && untyped->type.isFlat()) value = untyped->vector->value(untyped->row);
    const std::optional<VariantPlace> typed = pair.member("typed_value");
    if (!typed) return value;
    if (typed->type.shape() == Shape::Struct) return joinObject(*typed, value);
    if (value) rejectShredding("both a value and a typed value");
    if (typed->type.shape() == Shape::List) return joinArray(*typed);
    if (!typed->type.isFlat()) rejectShredding("a type that cannot be shredded");
    return VariantWriter::primitive(typed->type.value(), typed->vector->value(typed->row));
  }

  std::string metadata() const { return writer_.metadata(); }

 private:
  std::string joinArray(VariantPlace list) {
    std::vector<std::string> items;
    for (size_t item = list.vector->offsets[list.row]; item < list.vector->offsets[list.row + 1]; ++item)
      items.push_back(join(list.child(0, item)).value_or(VariantWriter::null()));
    return VariantWriter::array(items);
  }

  std::string joinObject(VariantPlace object, const std::optional<std::string>& rest) {
    VariantWriter::Fields fields = rest ? writer_.fieldsOf(*rest) : VariantWriter::Fields();
    for (size_t i = 0; const Field& field : object.type.field->children) {
      fields.erase(field.name);
      if (std::optional<std::string> value = join(object.child(i++, object.row))) fields[field.name] = *value;
    }
    return writer_.object(fields);
  }

  VariantWriter writer_;
};

}  // namespace

std::vector<VectorPtr> unshred(FieldType type, const Vector& variants) {
  const auto vectorOf = [&](const Field* field) { return variants.children[field - type.field->children.data()]; };
  const Field* value = type.field->child("value");
  if (value && !type.field->child("typed_value")) return {vectorOf(type.field->child("metadata")), vectorOf(value)};
  VectorBuilder metadatas(0);
  VectorBuilder values(0);
  for (size_t row = 0; row < variants.size; ++row) {
    const VariantPlace variant{type, &variants, row};
    if (variant.isNull()) {
      metadatas.addNull();
      values.addNull();
      continue;
    }
    const std::optional<VariantPlace> metadata = variant.member("metadata");
    if (!metadata) rejectShredding("no metadata");
    ValueJoiner joiner(metadata->vector->value(row));
    values.add(joiner.join(variant).value_or(VariantWriter::null()));
    metadatas.add(joiner.metadata());
  }
  return {metadatas.finish(), values.finish()};
}

}  // namespace floorplan
