#include "arrow/schema.h"

#include "base/message.h"

namespace floorplan::arrow {
namespace {

std::string leafText(const Type& type) {
  using enum TypeId;
  const char* unit = std::array{"s", "ms", "us", "ns"}[type.unit];
  switch (type.id) {
    case Null: return "null";
    case Bool: return "bool";
    case Int: return message(type.isSigned ? "int" : "uint", type.bits);
    case FloatingPoint: return type.bits == 16 ? "halffloat" : type.bits == 32 ? "float" : "double";
    case Decimal: return message("decimal", type.bits, "(", type.precision, ", ", type.scale, ")");
    case Date: return type.bits == 32 ? "date32[day]" : "date64[ms]";
    case Time: return message("time", type.bits, "[", unit, "]");
    case Timestamp: return message("timestamp[", unit, type.zone.empty() ? "" : ", tz=", type.zone, "]");
    case Interval: return "interval";
    case Duration: return message("duration[", unit, "]");
    case Binary: return "binary";
    case LargeBinary: return "large_binary";
    case BinaryView: return "binary_view";
    case FixedSizeBinary: return "fixed_size_binary[" + std::to_string(type.size) + "]";
    case Utf8: return "string";
    case LargeUtf8: return "large_string";
    case Utf8View: return "string_view";
    case List: return "list";
    case LargeList: return "large_list";
    case ListView: return "list_view";
    case LargeListView: return "large_list_view";
    case FixedSizeList: return "fixed_size_list";
    case Struct: return "struct";
    case Map: return "map";
    default: return "unknown";
  }
}

std::string storageText(const Field& field) {
  std::string text = leafText(field.type);
  const bool isMap = field.type.id == TypeId::Map && field.children.size() == 1;
  const std::vector<Field>& children = isMap ? field.children[0].children : field.children;
  for (const Field& child : children) {
    text += &child == children.data() ? "<" : ", ";
    if (field.type.id == TypeId::Struct) text += child.name + ": ";
    text += typeText(child);
  }
  if (!children.empty()) text += ">";
  if (field.type.id == TypeId::FixedSizeList) text += "[" + std::to_string(field.type.size) + "]";
  return text;
}

}  // namespace

bool Type::isList() const {
  using enum TypeId;
  return id == List || id == LargeList || id == FixedSizeList || id == ListView || id == LargeListView;
}

std::optional<Bytes> find(const Metadata& metadata, Bytes key) {
  for (const auto& [name, value] : metadata) {
    if (name == key) return value;
  }
  return std::nullopt;
}

std::string typeText(const Field& field) {
  std::string text = storageText(field);
  if (field.dictionary) {
    text = message("dictionary<values=", text, ", indices=", leafText(field.dictionary->index),
                   ", ordered=", field.dictionary->isOrdered ? "1>" : "0>");
  }
  return field.extensionName().empty() ? text : message("extension<", field.extensionName(), ": ", text, ">");
}

}  // namespace floorplan::arrow
