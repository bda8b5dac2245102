#include "table/type_union.h"

#include "table/column_mapping.h"
#include "table/widening.h"

namespace floorplan {
namespace {

/// A field of a column, or its absence.
struct Side {
  const Column* column = nullptr;
  const Field* field = nullptr;

  const SchemaElement& element() const { return column->elements[field->element]; }
  const ValueType& type() const { return column->leaves[field->firstLeaf].type; }
  Side child(size_t index) const { return {column, &field->children[index]}; }
  bool holdsNothing() const { return !field || isAlwaysNull(*column, *field); }
  bool isNullable() const {
    return holdsNothing() || element().repetitionType == Repetition::Optional || hasUnknownRepetition(element());
  }
};

bool meanTheSameInArrow(const SchemaElement& a, const SchemaElement& b) {
  const auto& x = a.refinement.arrow;
  const auto& y = b.refinement.arrow;
  return x == y || (x && y && x->metadata == y->metadata && arrow::typeText(*x) == arrow::typeText(*y));
}

std::optional<SchemaElement> uniteLeaves(Side a, Side b) {
  if (a.type() != b.type()) return widerType(a.type(), b.type());
  // What only one of them says in Arrow is dropped, unless the type rests on it.
  SchemaElement plain = a.element();
  plain.refinement.arrow = nullptr;
  return meanTheSameInArrow(a.element(), b.element()) || resolveType(plain) != a.type() ? a.element() : plain;
}

SharedColumn columnOf(std::vector<SchemaElement> elements) {
  elements.insert(elements.begin(), {.numChildren = 1});
  return std::make_shared<const Column>(std::move(Schema(std::move(elements)).columns[0]));
}

/// Writes the elements of the united column, with lists and maps in the specification's standard form.
class TypeUnion {
 public:
  /// Returns false if the two conflict.
  bool add(Side a, Side b, std::string name) {
    const Repetition repetition = a.isNullable() || b.isNullable() ? Repetition::Optional : Repetition::Required;
    if (a.holdsNothing() && b.field) a = b;
    if (b.holdsNothing()) b = a;
    if (a.field->shape != b.field->shape) return false;
    const size_t own = elements.size();
    if (!addType(a, b)) return false;
    elements[own].name = std::move(name);
    elements[own].repetitionType = repetition;
    return true;
  }

  std::vector<SchemaElement> elements;

 private:
  bool addType(Side a, Side b) {
    switch (a.field->shape) {
      case Shape::Value: return addLeaf(a, b);
      case Shape::List:
        addRepeatedGroup(ConvertedType::List, {.list = Tag{}}, "list", 1);
        return add(a.child(0), b.child(0), "element");
      case Shape::Map:
        addRepeatedGroup(ConvertedType::Map, {.map = Tag{}}, "key_value", 2);
        return add(a.child(0), b.child(0), "key") && add(a.child(1), b.child(1), "value");
      // A field that one file shreds and another does not would be read as missing from the other.
      case Shape::Variant:
        return a.column->typeName(asStruct(*a.field)) == b.column->typeName(asStruct(*b.field)) && addFields(a, b);
      case Shape::Struct: return addFields(a, b);
    }
    return false;
  }

  static Field asStruct(Field variant) {
    variant.shape = Shape::Struct;
    return variant;
  }

  bool addLeaf(Side a, Side b) {
    std::optional<SchemaElement> element = uniteLeaves(a, b);
    if (element) elements.push_back(std::move(*element));
    return element.has_value();
  }

  void addRepeatedGroup(ConvertedType converted, const LogicalType& logical, const char* name, int32_t children) {
    elements.push_back({.numChildren = 1, .convertedType = converted, .logicalType = logical});
    elements.push_back({.repetitionType = Repetition::Repeated, .name = name, .numChildren = children});
  }

  bool addFields(Side a, Side b) {
    const size_t own = elements.size();
    elements.push_back({.numChildren = 0});
    if (a.field->shape == Shape::Variant) elements[own].logicalType = a.element().logicalType;
    if (meanTheSameInArrow(a.element(), b.element())) elements[own].refinement = a.element().refinement;
    const auto addField = [&](Side x, Side y, const std::string& name) {
      ++*elements[own].numChildren;
      return add(x, y, name);
    };
    for (const Field& child : a.field->children) {
      if (!addField({a.column, &child}, {b.column, counterpart(*a.field, child, *b.field)}, child.name)) return false;
    }
    for (const Field& child : b.field->children) {
      if (!counterpart(*b.field, child, *a.field) && !addField({b.column, &child}, {}, child.name)) return false;
    }
    return true;
  }
};

SharedColumn unite(Side a, Side b) {
  TypeUnion united;
  return united.add(a, b, a.field->name) ? columnOf(std::move(united.elements)) : nullptr;
}

}  // namespace

SharedColumn uniteTypes(const SharedColumn& a, const SharedColumn& b) {
  if (a == b || (isStoredAlike(*a, *b) && std::ranges::equal(a->elements, b->elements, meanTheSameInArrow))) return a;
  return unite({a.get(), &a->root}, {b.get(), &b->root});
}

SharedColumn madeNullable(const Column& column) { return unite({&column, &column.root}, {}); }

SharedColumn columnOfField(const Column& column, const Field& field, std::string name) {
  TypeUnion alone;
  alone.add({&column, &field}, {}, std::move(name));
  return columnOf(std::move(alone.elements));
}

SharedColumn withModernCalendar(const Column& column) {
  std::vector<SchemaElement> elements = column.elements;
  for (SchemaElement& element : elements) element.refinement.hasLegacyCalendar = false;
  return columnOf(std::move(elements));
}

}  // namespace floorplan
