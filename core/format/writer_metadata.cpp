#include "format/writer_metadata.h"

#include <map>

#include "base/json_value.h"
#include "base/message.h"
#include "codec/base64.h"

namespace floorplan {
namespace {

using arrow::TypeId;
using SharedArrowField = std::shared_ptr<const arrow::Field>;

bool isKnown(TypeId id) {
  return id != TypeId::None && id != TypeId::Union && id != TypeId::RunEndEncoded && id <= TypeId::LargeListView;
}

/// Whether Arrow's writers would store a value of `meant` as `stored`.
bool fits(const arrow::Type& meant, const ValueType& stored) {
  const bool isBareInteger = stored.kind == Kind::Signed && stored.bits >= 32;
  switch (meant.id) {
    case TypeId::Null: return true;
    case TypeId::Bool: return stored.kind == Kind::Boolean;
    case TypeId::Int: return meant.bits > 64 ? stored.width == 16 : stored.isInteger();
    case TypeId::FloatingPoint: return stored.isFloat() || (meant.bits == 16 && stored.width == 2);
    case TypeId::Decimal: return stored.kind == Kind::Decimal && stored.scale == meant.scale;
    case TypeId::Date: return stored.kind == Kind::Date || (isBareInteger && stored.bits == 64);
    case TypeId::Time: return stored.kind == Kind::Time || (isBareInteger && stored.bits == meant.bits);
    case TypeId::Duration: return isBareInteger && stored.bits == 64;
    case TypeId::Timestamp:
      if (stored.kind == Kind::Timestamp) return stored.utc || meant.zone.empty();
      return stored.kind == Kind::Int96 || (isBareInteger && stored.bits == 64);
    case TypeId::Interval: return stored.width == 12;
    case TypeId::FixedSizeBinary: return std::cmp_equal(stored.width, meant.size);
    default:
      return !meant.isList() && meant.id != TypeId::Struct && meant.id != TypeId::Map && stored.comparesAsBytes();
  }
}

/// Arrow puts a struct of key and value inside a map, where a Field has those two as its children.
const std::vector<arrow::Field>& childrenOf(const arrow::Field& field) {
  return field.type.id == TypeId::Map && field.children.size() == 1 ? field.children[0].children : field.children;
}

bool fits(const arrow::Field& meant, const Column& column, const Field& field) {
  if (childrenOf(meant).size() != field.children.size()) return false;
  switch (field.shape) {
    case Shape::Value: return fits(meant.type, column.leaves[field.firstLeaf].type);
    case Shape::List: return meant.type.isList();
    case Shape::Map: return meant.type.id == TypeId::Map;
    default: return meant.type.id == TypeId::Struct;
  }
}

class Refiner {
 public:
  Refiner(Schema& schema, std::span<const KeyValue> metadata) : schema_(schema), metadata_(metadata) {}

  void run() {
    if (const auto encoded = findValue(metadata_, keys::kArrowSchema)) applyArrowSchema(*encoded);
    auto geo = findValue(metadata_, keys::kGeo);
    if (!geo) geo = arrow::find(schema_.arrowMetadata, keys::kGeo);
    if (geo) applyGeo(*geo);
    const bool hasLegacyDates = usesLegacyCalendar("3.0.0", keys::kSparkLegacyDateTime);
    const bool hasLegacyInt96 = usesLegacyCalendar("3.1.0", keys::kSparkLegacyInt96);
    for (Column& column : schema_.columns) resolveLeaves(column, column.root, hasLegacyDates, hasLegacyInt96);
    if (misfits_.empty()) return;
    schema_.warnings.push_back(message("Arrow's embedded schema does not fit how ", listed(misfits_),
                                       misfits_.size() == 1 ? " is" : " are", " stored, and is ignored there."));
  }

 private:
  Column* columnNamed(Bytes name) {
    if (byName_.empty()) {
      for (Column& column : schema_.columns) byName_.emplace(column.name(), &column);
    }
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : found->second;
  }

  void applyArrowSchema(Bytes encoded) {
    const std::optional<Output> bytes = decodeBase64(encoded);
    std::optional<arrow::Schema> parsed = bytes ? arrow::readSchema(bytes->view()) : std::nullopt;
    if (!parsed) {
      schema_.warnings.emplace_back(
          "Arrow's embedded schema does not parse. It is ignored, so durations, zones and "
          "categoricals show as Parquet stores them.");
      return;
    }
    schema_.arrowMetadata = std::move(parsed->metadata);
    const auto fields = std::make_shared<const std::vector<arrow::Field>>(std::move(parsed->fields));
    for (size_t i = 0; const arrow::Field& field : *fields) {
      // Tools that drop or reorder columns may leave the embedded schema as it was.
      const bool isInPlace = i < schema_.columns.size() && schema_.columns[i].name() == field.name;
      if (Column* column = isInPlace ? &schema_.columns[i] : columnNamed(field.name))
        applyArrowField(*column, column->root, {fields, &field});
      else
        misfits_.push_back(field.name);
      ++i;
    }
  }

  void applyArrowField(Column& column, const Field& field, const SharedArrowField& meant) {
    if (!isKnown(meant->type.id)) return;
    if (!fits(*meant, column, field)) return misfits_.push_back(column.name());
    Refinement& refinement = column.elements[field.element].refinement;
    refinement.arrow = meant;
    if (meant->extensionName() == "geoarrow.wkb" || meant->extensionName() == "ogc.wkb") {
      const JsonDocument json(meant->extensionMetadata());
      refinement.crs = canonicalCrs(json.root()["crs"], "unknown");
      refinement.isSpherical = json.root()["edges"].string().value_or("planar") != "planar";
    }
    for (size_t i = 0; i < field.children.size(); ++i)
      applyArrowField(column, field.children[i], {meant, &childrenOf(*meant)[i]});
  }

  void applyGeo(Bytes text) {
    const JsonDocument json(text);
    if (!json.root()["columns"].isObject())
      schema_.warnings.emplace_back("The key geo does not hold GeoParquet's metadata, and is ignored.");
    for (const auto& [name, entry] : json.root()["columns"].members()) {
      if (entry["encoding"].string() != "WKB") continue;
      Column* column = columnNamed(name);
      const Kind kind = column && column->isFlat() ? column->leaves[0].type.kind : Kind::Boolean;
      if (kind != Kind::Binary && kind != Kind::Geometry) {
        schema_.warnings.push_back(
            message("The key geo says that ", name, " is WKB, but no binary column has that name."));
        continue;
      }
      Refinement& refinement = column->elements[0].refinement;
      refinement.crs = canonicalCrs(entry["crs"], entry["crs"].isNull() ? "unknown" : "");
      refinement.isSpherical = entry["edges"].string().value_or("planar") != "planar";
    }
  }

  /// Spark compares versions as text.
  bool usesLegacyCalendar(Bytes firstModernVersion, Bytes key) const {
    const std::optional<Bytes> version = findValue(metadata_, keys::kSparkVersion);
    return version && (*version < firstModernVersion || findValue(metadata_, key));
  }

  std::string crsOf(const SpatialType& annotation) const {
    constexpr Bytes kReference = "projjson:";
    Bytes crs = annotation.crs ? Bytes(*annotation.crs) : Bytes();
    if (crs.starts_with(kReference)) crs = findValue(metadata_, crs.substr(kReference.size())).value_or(crs);
    return canonicalCrs(JsonDocument(crs).root(), crs);
  }

  void resolveLeaves(Column& column, const Field& field, bool hasLegacyDates, bool hasLegacyInt96) const {
    for (const Field& child : field.children) resolveLeaves(column, child, hasLegacyDates, hasLegacyInt96);
    if (field.shape != Shape::Value) return;
    SchemaElement& element = column.elements[field.element];
    Leaf& leaf = column.leaves[field.firstLeaf];
    Refinement& refinement = element.refinement;
    if (leaf.type.kind == Kind::Geometry) {
      const LogicalType& logical = *element.logicalType;
      refinement.crs = crsOf(logical.geometry ? *logical.geometry : *logical.geography);
    }
    refinement.hasLegacyCalendar =
        leaf.type.dependsOnCalendar() && (leaf.type.kind == Kind::Int96 ? hasLegacyInt96 : hasLegacyDates);
    if (refinement.arrow || refinement.crs || refinement.hasLegacyCalendar) leaf.resolve(element);
  }

  Schema& schema_;
  std::span<const KeyValue> metadata_;
  std::map<Bytes, Column*> byName_;
  std::vector<std::string> misfits_;
};

}  // namespace

std::string canonicalCrs(JsonValue crs, Bytes otherwise) {
  std::string name(crs.isObject() ? crs.text() : crs.string().value_or(otherwise));
  const JsonValue code = crs["id"]["code"];
  if (const auto authority = crs["id"]["authority"].string(); authority && code)
    name = message(*authority, ":", code.string().value_or(code.text()));
  if (name.starts_with("srid:")) name.replace(0, 4, "EPSG");
  // Parquet always puts longitude first, which leaves these two the same.
  return name == "OGC:CRS84" || name == "EPSG:4326" ? "" : name;
}

arrow::Type usualArrowType(const ValueType& type) {
  const auto unit = static_cast<int16_t>(type.unit);
  const auto bits = static_cast<int32_t>(type.width * 8);
  if (type.name == "null") return {.id = TypeId::Null};
  if (type.isText()) return {.id = TypeId::Utf8};
  if (type.isFloat()) return {.id = TypeId::FloatingPoint, .bits = bits};
  if (type.isInstant())
    return {.id = TypeId::Timestamp, .unit = unit, .zone = type.utc && type.zone.empty() ? "UTC" : type.zone};
  switch (type.kind) {
    case Kind::Boolean: return {.id = TypeId::Bool};
    case Kind::Signed:
    case Kind::Unsigned:
    case Kind::Period: return {.id = TypeId::Int, .bits = type.bits, .isSigned = type.kind != Kind::Unsigned};
    case Kind::Decimal:
      return {.id = TypeId::Decimal,
              .bits = type.precision > 38 ? 256 : 128,
              .precision = type.precision,
              .scale = type.scale};
    case Kind::Date: return {.id = TypeId::Date, .bits = bits};
    case Kind::Time: return {.id = TypeId::Time, .bits = bits, .unit = unit};
    case Kind::Duration: return {.id = TypeId::Duration, .unit = unit};
    default:
      return {.id = type.width > 0 ? TypeId::FixedSizeBinary : TypeId::Binary,
              .size = static_cast<int32_t>(type.width)};
  }
}

std::optional<Bytes> findValue(std::span<const KeyValue> metadata, Bytes key) {
  const auto found = std::ranges::find(metadata, key, &KeyValue::key);
  return found == metadata.end() ? std::nullopt : std::optional(found->value.value_or(""));
}

std::string refiningPart(std::span<const KeyValue> metadata) {
  std::string part;
  for (const auto& [key, value] : metadata) {
    // A geometry's annotation may refer to PROJJSON under any key.
    const bool matters = key == keys::kArrowSchema || key == keys::kGeo || key == keys::kSparkVersion ||
                         key == keys::kSparkLegacyDateTime || key == keys::kSparkLegacyInt96 ||
                         value.value_or("").substr(0, 100).contains("projjson");
    if (matters) part += message(key, "=", value.value_or("").size(), ":", value.value_or(""));
  }
  return part;
}

void refineSchema(Schema& schema, std::span<const KeyValue> metadata) { Refiner(schema, metadata).run(); }

arrow::Field arrowFieldOf(const Column& column, const Field& field) {
  const SchemaElement& element = column.elements[field.element];
  arrow::Field result{.name = field.name, .isNullable = element.repetitionType == Repetition::Optional};
  // A bare repeated element stands for both a list and its item, and its refinement is the item's.
  const bool sharesElement = field.shape == Shape::List && field.children[0].element == field.element;
  if (const arrow::Field* recorded = sharesElement ? nullptr : element.refinement.arrow.get()) {
    result.type = recorded->type;
    result.dictionary = recorded->dictionary;
    result.metadata = recorded->metadata;
  } else if (field.shape == Shape::Value) {
    result.type = usualArrowType(column.leaves[field.firstLeaf].type);
  } else {
    result.type.id = field.shape == Shape::List  ? TypeId::List
                     : field.shape == Shape::Map ? TypeId::Map
                                                 : TypeId::Struct;
  }
  for (const Field& child : field.children) result.children.push_back(arrowFieldOf(column, child));
  if (field.shape == Shape::Map) {
    result.children[0].isNullable = false;
    arrow::Field entries{"entries", false, {.id = TypeId::Struct}, {}, std::move(result.children)};
    result.children = {std::move(entries)};
  }
  return result;
}

}  // namespace floorplan
