#include "inspect/schema_nodes.h"

#include <algorithm>

#include "inspect/spark_fields.h"

namespace floorplan {
namespace {

/// The name of a union's member.
template <Record Union>
std::string_view chosenIn(const Union& choices) {
  const char* chosen = "";
  choices.fields([&](int, const char* name, const auto& member) {
    if (member) chosen = name;
  });
  return chosen;
}

std::string parametersOf(const LogicalType& type) {
  const auto flag = [](bool value) { return value ? ",true" : ",false"; };
  if (type.decimal) return std::to_string(type.decimal->precision) + "," + std::to_string(type.decimal->scale);
  if (type.integer) return message(type.integer->bitWidth, flag(type.integer->isSigned));
  if (const auto& time = type.time ? type.time : type.timestamp)
    return message(chosenIn(time->unit), flag(time->isAdjustedToUTC));
  if (type.variant && type.variant->specificationVersion) return message(*type.variant->specificationVersion);
  const auto& spatial = type.geometry ? type.geometry : type.geography;
  if (!spatial) return "";
  return spatial->algorithm ? message(spatial->crs.value_or("OGC:CRS84"), ",", *spatial->algorithm)
                            : spatial->crs.value_or("");
}

class NodeWriter {
 public:
  NodeWriter(JsonWriter& json, const File& file, const SparkFields& spark, const Column& column, int position)
      : json_(json), file_(file), spark_(spark), column_(column), position_(position), leaf_(column.firstLeaf) {
    fields_.resize(column.elements.size());
    noteFields(column.root);
    write({});
  }

 private:
  struct Place {
    std::string path;
    int depth = 0;
    int definition = 0;
    int repetition = 0;
  };

  /// A repeated element is both a list and that list's item. The list is met first, and names its type.
  void noteFields(const Field& field) {
    if (!fields_[field.element]) fields_[field.element] = &field;
    for (const Field& child : field.children) noteFields(child);
  }

  void write(Place place) {
    const Field* field = fields_[next_];
    const SchemaElement& element = column_.elements[next_++];
    const Repetition repetition = element.repetitionType.value_or(Repetition::Required);
    place.path += element.name;
    place.definition += repetition == Repetition::Required ? 0 : 1;
    place.repetition += repetition == Repetition::Repeated ? 1 : 0;
    json_.beginObject();
    json_.field("name", element.name);
    json_.field("path", place.path);
    json_.field("depth", place.depth);
    json_.field("column", position_);
    if (field) json_.field("type", column_.typeName(*field));
    json_.field("repetition", repetitionText(element));
    json_.field("maxDefinitionLevel", place.definition);
    json_.field("maxRepetitionLevel", place.repetition);
    json_.field("fieldId", element.fieldId);
    json_.field("convertedType", element.convertedType);
    const std::string logical = element.logicalType ? logicalTypeText(*element.logicalType) : "";
    if (!logical.empty()) json_.field("logicalType", logical);
    writeWriterNotes(element.refinement.arrow.get(), field ? spark_.find(*field) : nullptr);
    if (isLeafElement(element)) writeLeaf(element);
    json_.endObject();
    place.path += '.';
    ++place.depth;
    for (int i = 0; i < childCountOf(element); ++i) write(place);
  }

  void writeWriterNotes(const arrow::Field* arrow, const SparkField* spark) {
    std::map<Bytes, Bytes> metadata;
    if (arrow) {
      json_.field("arrowType", arrow::typeText(*arrow));
      metadata.insert(arrow->metadata.begin(), arrow->metadata.end());
    }
    if (spark) {
      json_.field("sparkType", spark->type);
      metadata.insert(spark->metadata.begin(), spark->metadata.end());
    }
    if (metadata.empty()) return;
    json_.key("metadata");
    json_.beginObject();
    for (const auto& [key, value] : metadata) {
      json_.key(key);
      json_.value(value);
    }
    json_.endObject();
  }

  void writeLeaf(const SchemaElement& element) {
    json_.field("leaf", leaf_);
    json_.field("physicalType", element.type);
    json_.field("crs", crsOf(file_.schema().leaf(leaf_).type));
    if (element.type == PhysicalType::FixedLenByteArray) json_.field("typeLength", element.typeLength);
    const auto& orders = file_.footer().meta.columnOrders;
    const std::string_view order = orders && leaf_ < std::ssize(*orders) ? chosenIn((*orders)[leaf_]) : "";
    if (!order.empty()) json_.field("columnOrder", order);
    ++leaf_;
  }

  JsonWriter& json_;
  const File& file_;
  const SparkFields& spark_;
  const Column& column_;
  int position_;
  int leaf_;
  size_t next_ = 0;
  /// For each element, what it means: null for the repeated group inside a list or map.
  std::vector<const Field*> fields_;
};

}  // namespace

std::string logicalTypeText(const LogicalType& type) {
  const std::string parameters = parametersOf(type);
  return parameters.empty() ? std::string(chosenIn(type)) : message(chosenIn(type), "(", parameters, ")");
}

std::string_view repetitionText(const SchemaElement& element) {
  const Repetition repetition = element.repetitionType.value_or(Repetition::Required);
  return repetition == Repetition::Required ? "required" : repetition == Repetition::Repeated ? "repeated" : "optional";
}

void writeSchemaNodes(JsonWriter& json, const Inspected& inspected) {
  const std::vector<Column>& columns = inspected.file().schema().columns;
  std::vector<int> positions(columns.size(), -1);
  for (int position = 0; const int own : inspected.part().columnOf) {
    if (own >= 0) positions[own] = position;
    ++position;
  }
  const SparkFields spark(inspected.file());
  json.beginArray();
  for (size_t i = 0; i < columns.size(); ++i) NodeWriter(json, inspected.file(), spark, columns[i], positions[i]);
  json.endArray();
}

}  // namespace floorplan
