#include "inspect/schema_text.h"

#include "base/text.h"
#include "inspect/schema_nodes.h"

namespace floorplan {
namespace {

std::string annotationText(const SchemaElement& element) {
  // A converted type keeps its own name, but for DECIMAL, whose precision and scale are fields apart.
  const bool isConverted = !element.logicalType && element.convertedType != ConvertedType::Decimal;
  const std::string logical = isConverted ? "" : logicalTypeText(annotationOf(element));
  return logical.empty() && element.convertedType ? message(*element.convertedType) : logical;
}

std::string storedTypeText(const SchemaElement& element) {
  if (!isLeafElement(element)) return "group";
  if (element.type == PhysicalType::ByteArray) return "binary";
  const std::string name = folded(message(*element.type));
  return element.type == PhysicalType::FixedLenByteArray ? message(name, "(", std::to_string(*element.typeLength), ")")
                                                         : name;
}

/// Appends the first of `rest` with its children, and takes them off it.
void appendElement(std::string& text, std::span<const SchemaElement>& rest, size_t depth) {
  const SchemaElement& element = rest[0];
  const std::string indent(2 * depth, ' ');
  rest = rest.subspan(1);
  text += message(indent, repetitionText(element), " ", storedTypeText(element), " ", element.name);
  if (const std::string annotation = annotationText(element); !annotation.empty())
    text += message(" (", annotation, ")");
  if (element.fieldId) text += " = " + std::to_string(*element.fieldId);
  text += isLeafElement(element) ? ";\n" : " {\n";
  for (int i = 0; i < childCountOf(element); ++i) appendElement(text, rest, depth + 1);
  if (!isLeafElement(element)) text += indent + "}\n";
}

std::string sqlType(const ValueType& type) {
  constexpr int kWidestDecimal = 38;
  const bool inNanos = type.unit == TimeUnit::Nanos;
  const char* integer = type.bits == 8    ? "TINYINT"
                        : type.bits == 16 ? "SMALLINT"
                        : type.bits == 32 ? "INTEGER"
                                          : "BIGINT";
  switch (type.kind) {
    case Kind::Boolean: return "BOOLEAN";
    case Kind::Signed: return integer;
    case Kind::Unsigned: return message("U", integer);
    case Kind::Float16:
    case Kind::Float: return "FLOAT";
    case Kind::Double: return "DOUBLE";
    case Kind::Decimal:
      return type.precision > kWidestDecimal ? "DOUBLE" : message("DECIMAL(", type.precision, ", ", type.scale, ")");
    case Kind::Date: return "DATE";
    case Kind::Time: return inNanos ? "TIME_NS" : "TIME";
    case Kind::Timestamp: return type.utc ? "TIMESTAMPTZ" : inNanos ? "TIMESTAMP_NS" : "TIMESTAMP";
    case Kind::Int96: return "TIMESTAMP";
    case Kind::Interval: return "INTERVAL";
    case Kind::NumberText:
    case Kind::String: return "VARCHAR";
    case Kind::Json: return "JSON";
    case Kind::Uuid: return "UUID";
    case Kind::Geometry: return "GEOMETRY";
    case Kind::Binary: break;
  }
  return "BLOB";
}

std::string sqlType(const Column& column, const Field& field) {
  if (field.shape == Shape::Value) return sqlType(column.leaves[field.firstLeaf].type);
  if (field.shape == Shape::Variant) return "VARIANT";
  if (field.shape == Shape::List) return sqlType(column, field.children[0]) + "[]";
  std::string text = field.shape == Shape::Map ? "MAP(" : "STRUCT(";
  for (const Field& child : field.children) {
    if (&child != field.children.data()) text += ", ";
    if (field.shape == Shape::Struct) text += quoted(child.name, '"') + " ";
    text += sqlType(column, child);
  }
  return text + ")";
}

}  // namespace

Names namesOf(SchemaFormat) {
  static constexpr std::string_view kNames[] = {"parquet", "sql", "json"};
  return kNames;
}

std::string parquetMessage(const Schema& schema) {
  std::string text = message("message ", schema.root.name, " {\n");
  for (const Column& column : schema.columns) {
    std::span<const SchemaElement> elements = column.elements;
    appendElement(text, elements, 1);
  }
  return text + "}\n";
}

std::string createTableSql(const Schema& schema, std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  name = name.substr(0, name.find('.'));
  std::string text = message("CREATE TABLE ", quoted(name.empty() ? "data" : name, '"'), " (");
  for (const Column& column : schema.columns) {
    text += message(&column == schema.columns.data() ? "\n  " : ",\n  ", quoted(column.name(), '"'), " ",
                    sqlType(column, column.root), column.root.definedAt == 0 ? " NOT NULL" : "");
  }
  return text + "\n);\n";
}

}  // namespace floorplan
