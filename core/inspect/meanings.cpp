#include "inspect/meanings.h"

#include <algorithm>

#include "format/writer_metadata.h"

namespace floorplan {
namespace {

/// A part of the JSON under `key`, as text. It is empty unless every file has the same.
std::string agreedPart(const Table& table, Bytes key, JsonValue (*partOf)(JsonValue)) {
  std::optional<Bytes> last;
  std::string agreed;
  for (const Part& part : table.parts()) {
    if (part.unreadable) continue;
    if (!part.file || table.log()) return "";
    std::optional<Bytes> value = findValue(part.file->footer().keyValues(), key);
    if (!value) value = arrow::find(part.file->schema().arrowMetadata, key);
    if (!value) return "";
    if (value == last) continue;
    const JsonDocument json(*value);
    const JsonValue own = partOf(json.root());
    if (!own || (last && own.text() != agreed)) return "";
    agreed = own.text();
    last = value;
  }
  return agreed;
}

std::map<Bytes, JsonValue> membersOf(JsonValue object) {
  const auto members = object.members();
  return {members.begin(), members.end()};
}

/// Hugging Face stores a Sequence of structs as a struct of lists, so its lists are not matched with Parquet's.
JsonValue withoutLists(JsonValue feature) {
  for (;;) {
    const std::optional<Bytes> type = feature["_type"].string();
    if (const std::vector<JsonValue> items = feature.items(); !items.empty())
      feature = items[0];
    else if (type == "Sequence" || type == "List" || type == "LargeList")
      feature = feature["feature"];
    else
      return feature;
  }
}

bool holdsBytes(FieldType field) {
  if (field.isFlat()) return field.value().kind == Kind::Binary && field.value().name != "null";
  if (field.shape() == Shape::Variant) return false;
  for (size_t i = 0; i < field.field->children.size(); ++i) {
    if (holdsBytes(field.child(i))) return true;
  }
  return false;
}

}  // namespace

Names namesOf(Subject) {
  static constexpr std::string_view kNames[] = {"bytes", "conversation", "embedding", "shape", "labels"};
  return kNames;
}

std::optional<TurnFields> turnFieldsOf(FieldType field) {
  constexpr std::pair<Bytes, Bytes> kSpellings[] = {{"role", "content"}, {"from", "value"}};
  if (field.shape() != Shape::List || field.child(0).shape() != Shape::Struct) return std::nullopt;
  const FieldType turn = field.child(0);
  const auto isText = [&](size_t child) { return turn.child(child).isFlat() && turn.child(child).value().isText(); };
  for (const auto& [roleName, contentName] : kSpellings) {
    const Field* role = turn.field->child(roleName);
    const Field* content = turn.field->child(contentName);
    if (!role || !content) continue;
    const Field* first = turn.field->children.data();
    const TurnFields found{static_cast<size_t>(role - first), static_cast<size_t>(content - first)};
    if (isText(found.role) && (isText(found.content) || content->shape == Shape::List)) return found;
  }
  return std::nullopt;
}

Meanings::Meanings(const Table& table) {
  const JsonDocument indexes(agreedPart(table, "pandas", [](JsonValue root) { return root["index_columns"]; }));
  for (const JsonValue index : indexes.root().items()) {
    if (const auto name = index.string()) indexNames_.emplace(*name);
  }
  const JsonDocument features(
      agreedPart(table, "huggingface", [](JsonValue root) { return root["info"]["features"]; }));
  if (!features.root()) return;
  auto byName = membersOf(features.root());
  for (const TableColumn& own : table.columns()) noteLabels(FieldType::of(*own.column), byName[own.column->name()]);
}

void Meanings::noteLabels(FieldType field, JsonValue feature) {
  feature = withoutLists(feature);
  if (field.shape() == Shape::List) return noteLabels(field.child(0), feature);
  if (field.shape() == Shape::Struct) {
    auto byName = membersOf(feature);
    for (size_t i = 0; const Field& child : field.field->children) noteLabels(field.child(i++), byName[child.name]);
  }
  if (!field.isFlat() || !field.value().isInteger() || feature["_type"].string() != "ClassLabel") return;
  for (const JsonValue name : feature["names"].items()) labels_[field.field].emplace_back(name.string().value_or(""));
}

const std::vector<std::string>* Meanings::labelsOf(const Field& field) const {
  const auto found = labels_.find(&field);
  return found == labels_.end() ? nullptr : &found->second;
}

std::optional<Subject> Meanings::subjectOf(FieldType field) const {
  if (turnFieldsOf(field)) return Subject::Conversation;
  if (holdsBytes(field)) return Subject::Bytes;
  if (field.isFlat()) return field.value().kind == Kind::Geometry ? std::optional(Subject::Shape) : std::nullopt;
  if (field.shape() != Shape::List || !field.child(0).isFlat()) return std::nullopt;
  if (labelsOf(*field.child(0).field)) return Subject::Labels;
  return field.child(0).value().isFloat() ? std::optional(Subject::Embedding) : std::nullopt;
}

}  // namespace floorplan
