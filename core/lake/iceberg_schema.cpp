#include "lake/iceberg_schema.h"

#include "lake/values.h"

namespace floorplan::lake {
namespace {

SchemaElement icebergPrimitive(Bytes name) {
  if (name == "time") return element::time(TimeUnit::Micros);
  if (name == "uuid") return element::uuid();
  if (name == "timestamp" || name == "timestamptz") return element::timestamp(TimeUnit::Micros, name == "timestamptz");
  if (name == "timestamp_ns" || name == "timestamptz_ns")
    return element::timestamp(TimeUnit::Nanos, name == "timestamptz_ns");
  return commonType(name);
}

void setDefault(DeclaredField& field, JsonValue json) {
  if (!json || json.isNull()) return;
  if (field.shape == Shape::Value) field.initialDefault = valueOfJson(resolveType(field.leaf), json);
  // A struct's default is always empty, and stands for those of its fields.
  if (field.shape == Shape::Struct && json.text() == "{}") field.initialDefault = "";
  if (!field.initialDefault)
    fail(Cause::Unsupported, "Field ", field.name, " has a default that Floorplan cannot read.");
}

DeclaredField parseIcebergType(JsonValue type, Bytes name, int depth) {
  checkDepth(++depth);
  DeclaredField field{std::string(name)};
  const std::optional<Bytes> kind = type["type"].string();
  if (type.string() == "variant") {
    field.shape = Shape::Variant;
  } else if (type.string()) {
    field.leaf = icebergPrimitive(*type.string());
  } else if (kind == "list") {
    field.shape = Shape::List;
    field.children = {parseIcebergType(type["element"], "element", depth)};
  } else if (kind == "map") {
    field.shape = Shape::Map;
    field.children = {parseIcebergType(type["key"], "key", depth), parseIcebergType(type["value"], "value", depth)};
  } else if (type["fields"].isArray()) {
    field.shape = Shape::Struct;
    for (const JsonValue json : type["fields"].items()) {
      if (!json["name"].string() || !json["id"].integer())
        fail(Cause::LogDamaged, "The table's schema has a field without a name or an id.");
      DeclaredField& child = field.children.emplace_back(parseIcebergType(json["type"], *json["name"].string(), depth));
      child.id = json["id"].integer();
      setDefault(child, json["initial-default"]);
    }
  } else {
    fail(Cause::LogDamaged, "The table's schema does not parse.");
  }
  return field;
}

std::vector<MappedName> parseMapping(JsonValue list, int depth) {
  checkDepth(depth);
  std::vector<MappedName> mapping;
  for (const JsonValue json : list.items()) {
    MappedName& mapped = mapping.emplace_back();
    for (const JsonValue name : json["names"].items()) mapped.names.emplace_back(name.string().value_or(""));
    mapped.id = json["field-id"].integer();
    mapped.children = parseMapping(json["fields"], depth + 1);
  }
  return mapping;
}

}  // namespace

TableSchema parseIcebergSchema(Bytes json, Bytes nameMapping) {
  DeclaredField root = parseIcebergType(JsonDocument(json).root(), "", 0);
  if (root.shape != Shape::Struct) fail(Cause::LogDamaged, "The table's schema is not a struct.");
  TableSchema schema{std::move(root.children), Matching::ById};
  if (nameMapping.empty()) return schema;
  const JsonDocument mapping(nameMapping);
  if (!mapping.root().isArray()) fail(Cause::LogDamaged, "The table's name mapping does not parse.");
  schema.nameMapping = parseMapping(mapping.root(), 0);
  return schema;
}

}  // namespace floorplan::lake
