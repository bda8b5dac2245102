#include "write/arrow_schema.h"

#include "base/json_value.h"
#include "base/json_writer.h"
#include "column/time_text.h"
#include "format/writer_metadata.h"
#include "scan/scanner.h"

namespace floorplan {
namespace {

using arrow::TypeId;

void makeExtension(arrow::Field& field, Bytes name, std::string metadata = "") {
  std::erase_if(field.metadata, [](const auto& entry) { return entry.first.starts_with("ARROW:extension:"); });
  field.metadata.emplace_back("ARROW:extension:name", name);
  field.metadata.emplace_back("ARROW:extension:metadata", std::move(metadata));
}

std::string geoArrowMetadata(const ValueType& type) {
  const std::string crs =
      JsonDocument(type.crs).root().isObject() ? type.crs : std::string(toJson(*crsOf(type)).view());
  return message(R"({"crs":)", type.crs == "unknown" ? "null" : crs,
                 type.name == "geography" ? R"(,"edges":"spherical"})" : "}");
}

void settleLeaf(arrow::Field& field, const ValueType& type, TimeUnit int96Unit) {
  constexpr int kWidestDecimal = 76;
  constexpr int16_t kMonthDayNano = 2;
  field.type = usualArrowType(type);
  if (field.dictionary) field.dictionary->index = arrow::Dictionary().index;
  if (type.kind == Kind::Boolean) field.dictionary.reset();
  if (type.kind == Kind::Int96) field.type.unit = static_cast<int16_t>(int96Unit);
  if (type.kind == Kind::Time) field.type.bits = type.unit >= TimeUnit::Micros ? 64 : 32;
  if (type.kind == Kind::Interval) field.type = {.id = TypeId::Interval, .unit = kMonthDayNano};
  if (type.kind == Kind::Decimal && (type.precision < std::max(type.scale, 1) || type.precision > kWidestDecimal))
    field.type = {.id = TypeId::Utf8};
  if (type.kind == Kind::Uuid) makeExtension(field, "arrow.uuid");
  if (type.kind == Kind::Json) makeExtension(field, "arrow.json");
  if (type.kind == Kind::Geometry) makeExtension(field, "geoarrow.wkb", geoArrowMetadata(type));
}

void settle(arrow::Field& field, FieldType type, TimeUnit int96Unit) {
  if (type.isFlat()) return settleLeaf(field, type.value(), int96Unit);
  field.dictionary.reset();
  if (type.shape() == Shape::Variant) {
    field = {field.name, field.isNullable, {.id = TypeId::Utf8}};
    return makeExtension(field, "arrow.json");
  }
  if (field.type.isList() && field.type.id != TypeId::FixedSizeList) field.type.id = TypeId::List;
  std::vector<arrow::Field>& children = type.shape() == Shape::Map ? field.children[0].children : field.children;
  for (size_t i = 0; i < children.size(); ++i) settle(children[i], type.child(i), int96Unit);
}

bool fitsNanoseconds(FieldType type, const Vector& vector) {
  constexpr int64_t kReach = (INT64_MAX / 1000) - 1;
  for (size_t i = 0; i < vector.children.size(); ++i) {
    if (!fitsNanoseconds(type.child(i), *vector.children[i])) return false;
  }
  for (size_t row = 0; type.isFlat() && type.value().kind == Kind::Int96 && row < vector.size; ++row) {
    const int64_t micros = vector.isNull(row) ? 0 : Int96Time(type.value(), vector.value(row)).micros;
    if (micros < -kReach || micros > kReach) return false;
  }
  return true;
}

}  // namespace

arrow::Schema arrowSchemaOf(const Projection& projection, std::span<const TimeUnit> int96Units) {
  arrow::Schema schema;
  for (size_t c = 0; c < projection.columns.size(); ++c) {
    const Column& column = *projection.columns[c];
    settle(schema.fields.emplace_back(arrowFieldOf(column, column.root)), FieldType::of(column), int96Units[c]);
  }
  return schema;
}

arrow::Metadata arrowMetadataOf(const Table& table, const Projection& projection, WrittenRows rows) {
  arrow::Metadata metadata = deriveKeyValues(table, projection, rows);
  std::erase_if(metadata, [](const auto& entry) {
    return entry.first == keys::kArrowSchema || entry.first.starts_with("org.apache.spark.");
  });
  return metadata;
}

Task<std::vector<TimeUnit>> chooseInt96Units(const Table& table, const Projection& projection,
                                             std::span<const Range> rows) {
  std::vector<TimeUnit> units(projection.fields.size(), TimeUnit::Nanos);
  for (size_t c = 0; c < units.size(); ++c) {
    if (std::ranges::none_of(projection.columns[c]->leaves,
                             [](const Leaf& leaf) { return leaf.type.kind == Kind::Int96; }))
      continue;
    co_await scan(table, {&projection.fields[c], 1}, rows, [&](const Batch& batch, Scanner&) {
      if (!fitsNanoseconds(projection.fields[c].type(table), *batch.vectors[0])) units[c] = TimeUnit::Micros;
    });
  }
  co_return units;
}

}  // namespace floorplan
