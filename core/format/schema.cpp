#include "format/schema.h"

#include <algorithm>

#include "base/finding.h"
#include "base/limits.h"

namespace floorplan {
namespace {

int childCount(const SchemaElement& element) { return std::max(element.numChildren.value_or(0), 0); }
bool isLeaf(const SchemaElement& element) { return element.type && childCount(element) == 0; }
bool isRepeated(const SchemaElement& element) { return element.repetitionType == Repetition::Repeated; }

struct Levels {
  uint8_t definition = 0;
  uint8_t repetition = 0;

  Levels inside(const SchemaElement& element) const {
    const bool required = element.repetitionType.value_or(Repetition::Required) == Repetition::Required;
    return {static_cast<uint8_t>(definition + (required ? 0 : 1)),
            static_cast<uint8_t>(repetition + (isRepeated(element) ? 1 : 0))};
  }
};

/// Builds one top-level column from the elements that start at its own.
class ColumnBuilder {
 public:
  explicit ColumnBuilder(std::span<SchemaElement> elements) : elements_(elements) {}

  Column build() {
    column_.root = readField({});
    column_.elements.assign(std::make_move_iterator(elements_.begin()),
                            std::make_move_iterator(elements_.begin() + static_cast<ptrdiff_t>(next_)));
    return std::move(column_);
  }

 private:
  const SchemaElement& peek(size_t ahead = 0) const {
    if (next_ + ahead >= elements_.size())
      fail(Cause::FooterDamaged, "Expected more schema elements, found their end.");
    return elements_[next_ + ahead];
  }

  Field enter(Levels levels) {
    if (names_.size() >= limits::kNestingDepth) {
      fail(Cause::TooLarge, "Column ", names_[0], " nests more deeply than the limit of ", limits::kNestingDepth, ".");
    }
    names_.push_back(peek().name);
    return {.name = peek().name,
            .definedAt = levels.definition,
            .firstLeaf = static_cast<int>(column_.leaves.size()),
            .element = static_cast<int>(next_++)};
  }

  void leave(Field& field) {
    names_.pop_back();
    field.leafCount = static_cast<int>(column_.leaves.size()) - field.firstLeaf;
  }

  /// The next element with its own repetition. A repeated one, outside any annotation, is a list of itself.
  Field readField(Levels outer) {
    const Levels levels = outer.inside(peek());
    const bool repeated = isRepeated(peek());
    Field field = readType(levels);
    if (!repeated) return field;
    Field list{field.name,      Shape::List,     outer.definition, levels.repetition,
               field.firstLeaf, field.leafCount, field.element};
    list.children.push_back(std::move(field));
    return list;
  }

  /// The next element as a type alone: `levels` already count its repetition.
  Field readType(Levels levels) {
    const SchemaElement& element = peek();
    Field field = enter(levels);
    const LogicalType logical = annotationOf(element);
    const bool holdsOneRepeated = childCount(element) == 1 && isRepeated(peek());
    if (isLeaf(element)) {
      addLeaf(element, levels);
    } else if (holdsOneRepeated && (logical.list || logical.map)) {
      readEntries(field, levels.inside(peek()), logical.map.has_value());
    } else {
      readChildren(field, element, levels);
      field.shape = logical.variant && isVariant(field) ? Shape::Variant : Shape::Struct;
    }
    leave(field);
    return field;
  }

  void readChildren(Field& field, const SchemaElement& group, Levels levels) {
    for (int i = 0; i < childCount(group); ++i) field.children.push_back(readField(levels));
  }

  void readEntries(Field& field, Levels levels, bool isMap) {
    const SchemaElement& repeated = peek();
    const bool isPair = isMap && childCount(repeated) == 2;
    field.shape = isPair ? Shape::Map : Shape::List;
    field.repeatsAt = levels.repetition;
    // The specification's rules 1 to 4 for lists written without the middle group.
    const bool isMiddle =
        childCount(repeated) == 1 &&
        (isMap || !(isRepeated(peek(1)) || repeated.name == "array" || repeated.name == field.name + "_tuple"));
    if (!isPair && !isMiddle) return field.children.push_back(readType(levels));
    Field middle = enter(levels);
    readChildren(field, repeated, levels);
    leave(middle);
  }

  bool isVariant(const Field& field) const {
    const Field* metadata = field.child("metadata");
    return metadata && metadata->shape == Shape::Value && column_.leaves[metadata->firstLeaf].type.comparesAsBytes();
  }

  void addLeaf(const SchemaElement& element, Levels levels) {
    std::string path = names_[0];
    for (size_t i = 1; i < names_.size(); ++i) path += "." + names_[i];
    column_.leaves.push_back({{}, levels.definition, levels.repetition, names_, std::move(path)});
    column_.leaves.back().resolve(element);
  }

  std::span<SchemaElement> elements_;
  size_t next_ = 0;
  std::vector<std::string> names_;
  Column column_;
};

}  // namespace

void Leaf::resolve(const SchemaElement& element) {
  type = resolveType(element);
  isCategorical = element.refinement.arrow && element.refinement.arrow->dictionary;
}

const Field* Field::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Field::name);
  return found == children.end() ? nullptr : &*found;
}

std::string Column::typeName(const Field& field) const {
  if (field.shape == Shape::Value) return leaves[field.firstLeaf].type.name;
  if (field.shape == Shape::Variant) return "variant";
  std::string text = field.shape == Shape::Struct ? "struct<" : field.shape == Shape::List ? "list<" : "map<";
  for (const Field& child : field.children) {
    if (&child != field.children.data()) text += ", ";
    if (field.shape == Shape::Struct) text += child.name + ": ";
    text += typeName(child);
  }
  return text + ">";
}

Column makeColumn(SchemaElement element, std::string name) {
  element.name = std::move(name);
  return ColumnBuilder({&element, 1}).build();
}

bool hasUnknownRepetition(const SchemaElement& element) {
  return element.repetitionType && static_cast<uint32_t>(*element.repetitionType) > 2;
}

std::vector<SchemaElement> elementsOf(std::span<const Column* const> columns) {
  std::vector<SchemaElement> elements{{.name = "schema", .numChildren = static_cast<int32_t>(columns.size())}};
  for (const Column* column : columns)
    elements.insert(elements.end(), column->elements.begin(), column->elements.end());
  for (SchemaElement& element : elements) {
    if (hasUnknownRepetition(element)) element.repetitionType = Repetition::Optional;
  }
  return elements;
}

std::vector<SchemaElement> Schema::elements() const {
  std::vector<const Column*> all;
  for (const Column& column : columns) all.push_back(&column);
  return elementsOf(all);
}

Schema::Schema(std::vector<SchemaElement> elements) {
  if (elements.empty()) fail(Cause::FooterDamaged, "Expected a schema, found an empty list.");
  root = elements[0];
  std::span rest = std::span(elements).subspan(1);
  columns.reserve(std::min<size_t>(childCount(root), rest.size()));
  for (int i = 0; i < childCount(root); ++i) {
    Column& column = columns.emplace_back(ColumnBuilder(rest).build());
    rest = rest.subspan(column.elements.size());
    column.firstLeaf = leafCount();
    columnOfLeaf.insert(columnOfLeaf.end(), column.leaves.size(), i);
  }
  if (!rest.empty()) fail(Cause::FooterDamaged, "Expected the schema to end, found ", rest.size(), " more elements.");
}

}  // namespace floorplan
