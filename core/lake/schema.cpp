#include "lake/schema.h"

#include <charconv>
#include <cmath>

#include "base/limits.h"
#include "format/writer_metadata.h"
#include "sql/number_parse.h"

namespace floorplan::lake {
namespace {

class ColumnWriter {
 public:
  void add(const DeclaredField& field, std::string name, Repetition repetition = Repetition::Optional) {
    const size_t own = elements.size();
    if (field.initialDefault) defaults[static_cast<int>(own) - 1] = *field.initialDefault;
    addType(field);
    elements[own].name = std::move(name);
    elements[own].repetitionType = repetition;
  }

  std::vector<SchemaElement> elements{{.numChildren = 1}};
  std::map<int, std::string> defaults;

 private:
  void addType(const DeclaredField& field) {
    const DeclaredField binary{.leaf = element::physical(PhysicalType::ByteArray)};
    switch (field.shape) {
      case Shape::Value: return elements.push_back(field.leaf);
      case Shape::Struct:
        elements.push_back({.numChildren = static_cast<int32_t>(field.children.size())});
        for (const DeclaredField& child : field.children) add(child, child.name);
        return;
      case Shape::List:
        elements.push_back(element::list(""));
        elements.push_back({.repetitionType = Repetition::Repeated, .name = "list", .numChildren = 1});
        return add(field.children[0], "element");
      case Shape::Map:
        elements.push_back(
            {.numChildren = 1, .convertedType = ConvertedType::Map, .logicalType = LogicalType{.map = Tag{}}});
        elements.push_back({.repetitionType = Repetition::Repeated, .name = "key_value", .numChildren = 2});
        add(field.children[0], "key", Repetition::Required);
        return add(field.children[1], "value");
      case Shape::Variant:
        elements.push_back({.numChildren = 2, .logicalType = LogicalType{.variant = VariantType{1}}});
        add(binary, "metadata", Repetition::Required);
        return add(binary, "value");
    }
  }
};

/// What stands between the brackets of `decimal(9, 2)` or `fixed[16]`.
std::vector<Bytes> parametersOf(Bytes name) {
  const size_t open = name.find_first_of("([");
  if (open == Bytes::npos || name.size() < open + 2) return {};
  const Bytes inside = name.substr(open + 1, name.size() - open - 2);
  const size_t comma = inside.rfind(',');
  if (comma == Bytes::npos) return {sql::trimmed(inside)};
  return {sql::trimmed(inside.substr(0, comma)), sql::trimmed(inside.substr(comma + 1))};
}

int wholeNumber(Bytes text) {
  int number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// Stored as Spark and Iceberg store it, so that most files need no conversion.
std::optional<SchemaElement> decimalType(int precision, int scale) {
  if (precision < 1 || precision > 38 || scale < 0 || scale > 38) return std::nullopt;
  const auto length = static_cast<int32_t>(std::ceil(((precision * std::log2(10.0)) + 1) / 8));
  using enum PhysicalType;
  return element::decimal(precision <= 9    ? Int32
                          : precision <= 18 ? Int64
                                            : FixedLenByteArray,
                          length, precision, scale);
}

SchemaElement spatialType(bool isSpherical, std::span<const Bytes> parameters) {
  constexpr Bytes kDefault = "OGC:CRS84";
  SchemaElement leaf = element::physical(PhysicalType::ByteArray);
  SpatialType spatial;
  if (!parameters.empty() && parameters[0] != kDefault) spatial.crs = parameters[0];
  (isSpherical ? leaf.logicalType.emplace().geography : leaf.logicalType.emplace().geometry) = spatial;
  leaf.refinement = {.crs = canonicalCrs(JsonValue(), spatial.crs.value_or("")), .isSpherical = isSpherical};
  return leaf;
}

}  // namespace

TableColumn columnOf(const DeclaredField& field) {
  ColumnWriter writer;
  writer.add(field, field.name);
  return {.column = std::make_shared<const Column>(std::move(Schema(std::move(writer.elements)).columns[0])),
          .defaults = std::move(writer.defaults)};
}

SchemaElement commonType(Bytes name) {
  using enum PhysicalType;
  if (name == "boolean") return element::physical(Boolean);
  if (name == "int" || name == "integer") return element::physical(Int32);
  if (name == "long") return element::physical(Int64);
  if (name == "float") return element::physical(Float);
  if (name == "double") return element::physical(Double);
  if (name == "date") return element::date();
  if (name == "binary") return element::physical(ByteArray);
  if (name == "string" || name.starts_with("varchar(") || name.starts_with("char(")) return element::string();
  if (name == "void" || name == "unknown") return {.type = Int32, .logicalType = LogicalType{.unknown = Tag{}}};
  const std::vector<Bytes> parameters = parametersOf(name);
  if (name.starts_with("geometry") || name.starts_with("geography"))
    return spatialType(name.starts_with("geography"), parameters);
  if (name.starts_with("fixed[") && parameters.size() == 1 && Range{1, kMiB}.contains(wholeNumber(parameters[0])))
    return element::physical(FixedLenByteArray, wholeNumber(parameters[0]));
  if (name.starts_with("decimal") && parameters.size() == 2) {
    if (const auto decimal = decimalType(wholeNumber(parameters[0]), wholeNumber(parameters[1]))) return *decimal;
  }
  fail(Cause::Unsupported, "The table has a column of type \"", name.substr(0, 80),
       "\", which Floorplan does not read.");
}

void checkDepth(int depth) {
  if (depth > limits::kNestingDepth)
    fail(Cause::TooLarge, "The table's schema nests more deeply than the limit of ", limits::kNestingDepth, ".");
}

}  // namespace floorplan::lake
