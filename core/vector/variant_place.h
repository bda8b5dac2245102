#pragma once

#include "vector/vector.h"

namespace floorplan {

/// One row of a field of the Variant's group.
struct VariantPlace {
  FieldType type;
  const Vector* vector;
  size_t row;

  bool isNull() const { return vector->isNull(row); }
  VariantPlace child(size_t index, size_t childRow) const {
    return {type.child(index), vector->children[index].get(), childRow};
  }

  /// Nothing if there is no such field, or it is null here.
  std::optional<VariantPlace> member(Bytes name) const {
    const Field* field = type.field->child(name);
    if (!field) return std::nullopt;
    const VariantPlace place = child(field - type.field->children.data(), row);
    return place.isNull() ? std::nullopt : std::optional(place);
  }
};

[[noreturn]] inline void rejectShredding(const char* found) {
  fail(Cause::PageDamaged, "expected a shredded Variant, found ", found);
}

}  // namespace floorplan
