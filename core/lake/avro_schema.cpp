#include "lake/avro_schema.h"

#include "base/finding.h"
#include "base/limits.h"

namespace floorplan::lake {
namespace {

using AvroKind = AvroType::Kind;

Bytes withoutNamespace(Bytes name) { return name.substr(name.rfind('.') + 1); }

[[noreturn]] void failTooLarge() {
  fail(Cause::TooLarge, "Its Avro schema has over ", limits::kAvroTypes, " types, or nests them over ",
       limits::kNestingDepth, " deep.");
}

}  // namespace

AvroSchema::AvroSchema(Bytes json) : root_(parse(JsonDocument(json).root(), 0)) {}

const AvroType* AvroSchema::add(AvroType type) {
  for (const AvroType::Member& member : type.members) {
    type.weight += member.type->weight;
    type.depth = std::max(type.depth, member.type->depth + 1);
    if (type.size) type.size = member.type->size ? std::optional(*type.size + *member.type->size) : std::nullopt;
  }
  if (type.weight > limits::kAvroTypes || type.depth > limits::kNestingDepth) failTooLarge();
  return &types_.emplace_back(std::move(type));
}

const AvroType* AvroSchema::named(Bytes name) {
  if (name == "null") return add({AvroKind::Null, 0});
  if (name == "boolean") return add({AvroKind::Boolean, 1});
  if (name == "int") return add({AvroKind::Int});
  if (name == "long") return add({AvroKind::Long});
  if (name == "float") return add({AvroKind::Float, 4});
  if (name == "double") return add({AvroKind::Double, 8});
  if (name == "bytes" || name == "string") return add({AvroKind::Bytes});
  const auto known = byName_.find(withoutNamespace(name));
  if (known == byName_.end()) fail(Cause::LogDamaged, "Expected an Avro type, found \"", name.substr(0, 80), "\".");
  return known->second;
}

const AvroType* AvroSchema::parse(JsonValue json, int depth) {
  if (depth > limits::kNestingDepth || std::ssize(types_) > limits::kAvroTypes) failTooLarge();
  if (json.string()) return named(*json.string());
  if (json.isArray()) {
    AvroType choice{AvroKind::Union};
    for (const JsonValue branch : json.items()) choice.members.push_back({parse(branch, depth + 1)});
    return add(std::move(choice));
  }
  if (!json.isObject()) fail(Cause::LogDamaged, "Expected an Avro schema in its header, found none that parses.");
  const std::optional<Bytes> kind = json["type"].string();
  if (kind == "array") return add({AvroKind::Array, {}, {{parse(json["items"], depth + 1)}}});
  if (kind == "map") return add({AvroKind::Map, {}, {{parse(json["values"], depth + 1)}}});
  if (kind != "record" && kind != "fixed" && kind != "enum") return parse(json["type"], depth + 1);

  AvroType type{AvroKind::Int};
  if (kind == "fixed") type = {AvroKind::Fixed, static_cast<uint32_t>(json["size"].integer().value_or(0))};
  if (kind == "record") type = {AvroKind::Record, 0};
  for (const JsonValue field : kind == "record" ? json["fields"].items() : std::vector<JsonValue>()) {
    type.members.push_back({parse(field["type"], depth + 1), std::string(field["name"].string().value_or("")),
                            field["field-id"].integer()});
  }
  return byName_[std::string(withoutNamespace(json["name"].string().value_or("")))] = add(std::move(type));
}

}  // namespace floorplan::lake
