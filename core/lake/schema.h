#pragma once

#include "table/table.h"

namespace floorplan::lake {

/// A field as a table's log declares it.
struct DeclaredField {
  std::string name;
  /// What data files call it, where that differs.
  std::optional<std::string> storedName;
  std::optional<int64_t> id;
  Shape shape = Shape::Value;
  /// Of a flat field.
  SchemaElement leaf;
  /// A struct's fields, a list's element, or a map's key and value.
  std::vector<DeclaredField> children;
  /// What it is in a file that lacks it, as stored, if that is not null. A struct's is empty.
  std::optional<std::string> initialDefault;

  const std::string& nameInFiles() const { return storedName ? *storedName : name; }
};

/// Iceberg's way to give ids to the fields of a file that has none.
struct MappedName {
  std::vector<std::string> names;
  std::optional<int64_t> id;
  std::vector<MappedName> children;
};

/// How a file's fields are told to be the table's.
enum class Matching : uint8_t {
  ByName,
  /// A field without an id goes by its name.
  ByIdOrName,
  /// A field without an id gets one from the name mapping.
  ById,
};

struct TableSchema {
  std::vector<DeclaredField> columns;
  Matching matching = Matching::ByName;
  std::optional<std::vector<MappedName>> nameMapping;
};

/// Every field can be null, since writers differ in what they promise, and a file may predate its column.
TableColumn columnOf(const DeclaredField& field);

/// The types that Delta and Iceberg spell alike: `decimal(9, 2)`, `geometry(srid:4326)`, `string` and others. Fails
/// with `unsupported` for a name that it does not know.
SchemaElement commonType(Bytes name);

/// Fails with `too-large` if a schema nests this deeply.
void checkDepth(int depth);

}  // namespace floorplan::lake
