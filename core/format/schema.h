#pragma once

#include <memory>
#include <span>

#include "format/value_type.h"

namespace floorplan {

/// A column as it is stored: one value type, and the levels that place its values in rows.
struct Leaf {
  ValueType type;
  uint8_t maxDefinition = 0;
  uint8_t maxRepetition = 0;
  /// The names from the top-level column down, as `path_in_schema` has them.
  std::vector<std::string> names;
  /// The same, joined by dots.
  std::string path;
  /// Its writer meant a dictionary: a list of labels in an order of its own, some of which no row may use.
  bool isCategorical = false;

  void resolve(const SchemaElement& element);
};

enum class Shape : uint8_t { Value, Struct, List, Map, Variant };

/// A column as it is meant, with the specification's many spellings of lists and maps resolved.
struct Field {
  std::string name;
  Shape shape = Shape::Value;
  /// The definition level from which it is not null.
  uint8_t definedAt = 0;
  /// Of a list or map: the repetition level of its later entries. It has an entry from `definedAt + 1`.
  uint8_t repeatsAt = 0;
  /// Its leaves, among those of its Column.
  int firstLeaf = 0;
  int leafCount = 0;
  /// The position of its element in its Column.
  int element = 0;
  /// A struct's or Variant's fields; a list's element; a map's key and value.
  std::vector<Field> children;

  const Field* child(std::string_view wanted) const;
};

/// A top-level column, complete in itself, so that a table can take columns from several files.
struct Column {
  Field root;
  std::vector<Leaf> leaves;
  /// Depth first, as in the footer.
  std::vector<SchemaElement> elements;
  /// The position of its first leaf among its file's.
  int firstLeaf = 0;

  const std::string& name() const { return root.name; }
  bool isFlat() const { return root.shape == Shape::Value; }
  /// As in Arrow: `list<struct<x: double>>`.
  std::string typeName(const Field& field) const;
  std::string typeName() const { return typeName(root); }
};

/// A flat column of this element.
Column makeColumn(SchemaElement element, std::string name);

/// Such a field is read, and written again, as an optional one.
bool hasUnknownRepetition(const SchemaElement& element);

/// A footer's list for these columns: a root, then their elements.
std::vector<SchemaElement> elementsOf(std::span<const Column* const> columns);

struct Schema {
  SchemaElement root;
  std::vector<Column> columns;
  /// For each of the file's leaves, the column that holds it.
  std::vector<int> columnOfLeaf;
  /// What Arrow's embedded schema says of the whole table.
  arrow::Metadata arrowMetadata;
  /// For each part of the writer's metadata that was ignored, a sentence that says why.
  std::vector<std::string> warnings;

  /// From the footer's list, which starts with the root.
  explicit Schema(std::vector<SchemaElement> elements);

  /// The footer's list again.
  std::vector<SchemaElement> elements() const;
  int leafCount() const { return static_cast<int>(columnOfLeaf.size()); }
  const Leaf& leaf(int index) const {
    const Column& column = columns[columnOfLeaf[index]];
    return column.leaves[index - column.firstLeaf];
  }
};

}  // namespace floorplan
