#include "lake/projection.h"

#include "base/text.h"
#include "table/column_mapping.h"
#include "table/promotion.h"

namespace floorplan::lake {
namespace {

/// The name of a field that the table has dropped. It is not UTF-8, so no declared field has it.
constexpr Bytes kDropped = "\xff";

/// The candidates for one struct's fields, by what identifies them.
class FieldIndex {
 public:
  FieldIndex(std::span<const DeclaredField> declared, std::span<const MappedName> mapping) {
    for (const DeclaredField& field : declared) {
      if (field.id) byId_.emplace(*field.id, &field);
      byName_.add(field.nameInFiles(), &field);
    }
    for (const MappedName& mapped : mapping) {
      for (const std::string& name : mapped.names) mapped_.add(name, &mapped);
    }
  }

  const DeclaredField* withId(std::optional<int64_t> id) const {
    const auto found = id ? byId_.find(*id) : byId_.end();
    return found == byId_.end() ? nullptr : found->second;
  }
  const DeclaredField* withName(Bytes name) const { return byName_.find(name); }
  const MappedName* mapped(Bytes name) const { return mapped_.find(name); }

 private:
  /// Hive and Spark take a name in any letter case.
  template <class T>
  struct Names {
    std::map<Bytes, const T*> exact;
    std::map<std::string, const T*> inAnyCase;

    void add(Bytes name, const T* value) {
      exact.emplace(name, value);
      inAnyCase.emplace(folded(name), value);
    }
    const T* find(Bytes name) const {
      if (const auto found = exact.find(name); found != exact.end()) return found->second;
      const auto found = inAnyCase.find(folded(name));
      return found == inAnyCase.end() ? nullptr : found->second;
    }
  };

  std::map<int64_t, const DeclaredField*> byId_;
  Names<DeclaredField> byName_;
  Names<MappedName> mapped_;
};

class Projector {
 public:
  Projector(const Schema& stored, const TableSchema& table) : table_(table) {
    hasIds_ = std::ranges::any_of(stored.columns,
                                  [](const Column& column) { return column.elements[0].fieldId.has_value(); });
  }

  /// Renames a field of a struct, or a column, and returns the declared field that it is.
  const DeclaredField* match(const Column& column, Field& field, const FieldIndex& index) const {
    const MappedName* mapped = index.mapped(field.name);
    const DeclaredField* declared = identify(column, field, index, mapped);
    const bool isVoid = declared && declared->shape == Shape::Value && annotationOf(declared->leaf).unknown;
    if (!declared || isVoid || isAlwaysNull(column, field)) {
      field.name = kDropped;
      return nullptr;
    }
    field.name = declared->name;
    fit(column, field, *declared, mapped);
    return declared;
  }

 private:
  const DeclaredField* identify(const Column& column, const Field& field, const FieldIndex& index,
                                const MappedName* mapped) const {
    const std::optional<int64_t> id = column.elements[field.element].fieldId;
    if (id && table_.matching != Matching::ByName) return index.withId(id);
    if (table_.matching != Matching::ById) return index.withName(field.name);
    if (table_.nameMapping) return mapped ? index.withId(mapped->id) : nullptr;
    // With neither ids nor a mapping, names are all that there is to go by.
    return hasIds_ && &field == &column.root ? nullptr : index.withName(field.name);
  }

  void fit(const Column& column, Field& field, const DeclaredField& declared, const MappedName* mapped) const {
    if (isAlwaysNull(column, field)) return;
    // Writers that predate the annotation store a Variant as a plain group.
    const Field* metadata = field.child("metadata");
    if (declared.shape == Shape::Variant && field.shape == Shape::Struct && metadata && isBinary(column, *metadata))
      field.shape = Shape::Variant;
    if (!canRead(column, field, declared)) {
      fail(finding(Cause::SchemaDrift, "It stores ", declared.name, " as ", column.typeName(field),
                   ", which cannot be read as the table's ", columnOf(declared).column->typeName(), ".")
               .advising("Open the file by itself."));
    }
    if (field.shape == Shape::Value || field.shape == Shape::Variant) return;
    const FieldIndex index(declared.children, mapped ? std::span(mapped->children) : std::span<const MappedName>());
    for (size_t i = 0; i < field.children.size(); ++i) {
      if (field.shape == Shape::Struct)
        match(column, field.children[i], index);
      else
        fit(column, field.children[i], declared.children[i], index.mapped(declared.children[i].name));
    }
  }

  static bool isBinary(const Column& column, const Field& field) {
    return field.shape == Shape::Value && column.leaves[field.firstLeaf].type.comparesAsBytes() &&
           column.leaves[field.firstLeaf].type.width == 0;
  }

  static bool canRead(const Column& column, const Field& field, const DeclaredField& declared) {
    if (field.shape != declared.shape) return false;
    if (field.shape == Shape::Value) return canPromote(column.leaves[field.firstLeaf].type, resolveType(declared.leaf));
    const auto isPlain = [&](const Field& child) { return child.name == "typed_value" || isBinary(column, child); };
    return field.shape != Shape::Variant || std::ranges::all_of(field.children, isPlain);
  }

  const TableSchema& table_;
  bool hasIds_;
};

}  // namespace

FileProjection project(const Schema& stored, const TableSchema& table) {
  const auto schema = std::make_shared<Schema>(stored);
  std::vector<int> columnOf(table.columns.size(), -1);
  const Projector projector(stored, table);
  const FieldIndex index(table.columns,
                         table.nameMapping ? std::span(*table.nameMapping) : std::span<const MappedName>());
  for (int position = 0; std::cmp_less(position, schema->columns.size()); ++position) {
    Column& column = schema->columns[position];
    const DeclaredField* declared = projector.match(column, column.root, index);
    if (!declared) continue;
    // Of two spellings of a name, the table's own counts.
    int& own = columnOf[declared - table.columns.data()];
    if (own < 0 || stored.columns[position].name() == declared->nameInFiles()) own = position;
  }
  return {schema, std::move(columnOf)};
}

}  // namespace floorplan::lake
