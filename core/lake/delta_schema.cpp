#include "lake/delta_schema.h"

#include "base/json_value.h"

namespace floorplan::lake {
namespace {

SchemaElement deltaPrimitive(Bytes name) {
  if (name == "byte" || name == "short") return element::integer(name == "byte" ? 8 : 16, true);
  if (name == "timestamp" || name == "timestamp_ntz") return element::timestamp(TimeUnit::Micros, name == "timestamp");
  return commonType(name);
}

DeclaredField parseDeltaType(JsonValue type, bool isMapped, int depth);

DeclaredField parseField(JsonValue json, bool isMapped, int depth) {
  if (!json["name"].string()) fail(Cause::LogDamaged, "The table's schema has a field without a name.");
  DeclaredField field = parseDeltaType(json["type"], isMapped, depth);
  field.name = *json["name"].string();
  if (isMapped) {
    field.storedName = json["metadata"]["delta.columnMapping.physicalName"].string();
    field.id = json["metadata"]["delta.columnMapping.id"].integer();
  }
  return field;
}

DeclaredField parseDeltaType(JsonValue type, bool isMapped, int depth) {
  checkDepth(++depth);
  if (type.string() == "variant") return {.shape = Shape::Variant};
  if (type.string()) return {.leaf = deltaPrimitive(*type.string())};
  const auto inner = [&](Bytes key) { return parseDeltaType(type[key], isMapped, depth); };
  const std::optional<Bytes> kind = type["type"].string();
  if (kind == "array") return {.shape = Shape::List, .children = {inner("elementType")}};
  if (kind == "map") return {.shape = Shape::Map, .children = {inner("keyType"), inner("valueType")}};
  if (kind == "udt") return inner("sqlType");
  if (kind != "struct") fail(Cause::LogDamaged, "The table's schema does not parse.");
  DeclaredField record{.shape = Shape::Struct};
  for (const JsonValue field : type["fields"].items()) record.children.push_back(parseField(field, isMapped, depth));
  return record;
}

}  // namespace

TableSchema parseDeltaSchema(Bytes json, Bytes mappingMode) {
  if (mappingMode != "none" && mappingMode != "name" && mappingMode != "id")
    fail(Cause::Unsupported, "The table maps its columns by \"", mappingMode.substr(0, 40),
         "\", which Floorplan does not.");
  DeclaredField root = parseDeltaType(JsonDocument(json).root(), mappingMode != "none", 0);
  if (root.shape != Shape::Struct) fail(Cause::LogDamaged, "The table's schema is not a struct.");
  return {std::move(root.children), mappingMode == "id" ? Matching::ByIdOrName : Matching::ByName};
}

}  // namespace floorplan::lake
