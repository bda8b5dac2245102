#include "inspect/schema_text.h"

#include "base/text.h"
#include "inspect/schema_nodes.h"
#include "query/duckdb_dialect.h"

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
  const std::vector<std::string> names = duckDbNames(schema);
  for (size_t c = 0; const Column& column : schema.columns) {
    text += c == 0 ? "\n  " : ",\n  ";
    text += message(quoted(names[c++], '"'), " ", duckDbType(column, column.root),
                    column.root.definedAt == 0 ? " NOT NULL" : "");
  }
  return text + "\n);\n";
}

}  // namespace floorplan
