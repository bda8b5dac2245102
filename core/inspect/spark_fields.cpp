#include "inspect/spark_fields.h"

#include "base/limits.h"
#include "format/writer_metadata.h"

namespace floorplan {
namespace {

std::map<Bytes, JsonValue> fieldsByName(JsonValue structType) {
  std::map<Bytes, JsonValue> byName;
  for (const JsonValue entry : structType["fields"].items()) byName.emplace(entry["name"].string().value_or(""), entry);
  return byName;
}

std::string typeText(JsonValue type, int depth = 0) {
  if (const auto name = type.string()) return std::string(*name);
  if (depth > limits::kNestingDepth) return "…";
  const auto inner = [&](JsonValue part) { return typeText(part, depth + 1); };
  const Bytes kind = type["type"].string().value_or("");
  if (kind == "array") return "array<" + inner(type["elementType"]) + ">";
  if (kind == "map") return "map<" + inner(type["keyType"]) + "," + inner(type["valueType"]) + ">";
  if (kind != "struct") return std::string(type["class"].string().value_or(kind));
  std::string text;
  for (const JsonValue entry : type["fields"].items())
    text += message(text.empty() ? "" : ",", entry["name"].string().value_or(""), ":") + inner(entry["type"]);
  return "struct<" + text + ">";
}

}  // namespace

SparkFields::SparkFields(const File& file) {
  const std::optional<Bytes> text = findValue(file.footer().keyValues(), "org.apache.spark.sql.parquet.row.metadata");
  if (!text) return;
  const JsonDocument json(*text);
  auto byName = fieldsByName(json.root());
  for (const Column& column : file.schema().columns) noteField(column.root, byName[column.name()]);
}

const SparkField* SparkFields::find(const Field& field) const {
  const auto found = fields_.find(&field);
  return found == fields_.end() ? nullptr : &found->second;
}

void SparkFields::noteField(const Field& field, JsonValue entry) {
  if (!entry) return;
  SparkField& noted = fields_[&field];
  noted.type = typeText(entry["type"]);
  for (const auto& [key, value] : entry["metadata"].members())
    noted.metadata.emplace_back(key, value.string() ? std::string(value.string().value_or("")) : value.text());
  noteInside(field, entry["type"]);
}

void SparkFields::noteInside(const Field& field, JsonValue type) {
  if (field.shape == Shape::List) noteInside(field.children[0], type["elementType"]);
  if (field.shape == Shape::Map) noteInside(field.children.back(), type["valueType"]);
  if (field.shape != Shape::Struct) return;
  auto byName = fieldsByName(type);
  for (const Field& child : field.children) noteField(child, byName[child.name]);
}

}  // namespace floorplan
