#include "inspect/thrift_node.h"

#include <algorithm>
#include <cmath>

#include "inspect/chunk_facts.h"

namespace floorplan {
namespace {

using thrift::TType;

/// Statistics and column indexes have the only strings whose names start so.
bool holdsBounds(const ThriftNode& node) {
  return node.name && (Bytes(node.name).starts_with("min") || Bytes(node.name).starts_with("max"));
}

class NodeReader {
 public:
  NodeReader(thrift::Reader& reader, Bytes bytes) : reader_(reader), bytes_(bytes) {}

  /// The value at the reader's position, whose field began at `start`.
  void read(ThriftNode& node, size_t start, int depth) {
    node.headerSize = static_cast<uint8_t>(reader_.position() - start);
    switch (node.wireType) {
      case TType::T_BOOL: node.number = reader_.read<bool>() ? 1 : 0; break;
      case TType::T_BYTE: node.number = int64_t{reader_.read<int8_t>()}; break;
      case TType::T_I16:
      case TType::T_I32:
      case TType::T_I64: node.number = reader_.read<int64_t>(); break;
      case TType::T_DOUBLE: node.number = std::bit_cast<int64_t>(reader_.read<double>()); break;
      case TType::T_STRING: node.number = std::ssize(reader_.read<Bytes>()); break;
      default: readContainer(node, depth);
    }
    node.bytes = bytes_.substr(start, reader_.position() - start);
  }

 private:
  void readContainer(ThriftNode& node, int depth) {
    if (depth == 0 || !node.isContainer()) return reader_.skip(node.wireType);
    node.isStruct() ? readFields(node, depth - 1) : readItems(node, depth - 1);
  }

  static ThriftNode& addChild(ThriftNode& parent, int32_t id, TType wireType) {
    ThriftNode& child = parent.known.emplace_back();
    child.id = id;
    child.wireType = wireType;
    child.valueType = parent.valueType;
    child.schema = parent.schema;
    return child;
  }

  void readFields(ThriftNode& node, int depth) {
    size_t start = reader_.position();
    reader_.readFields([&](int16_t id, TType wireType) {
      ThriftNode& field = addChild(node, id, wireType);
      for (size_t i = 0; node.type && i < node.type->members.size() && !field.name; ++i) {
        if (node.type->members[i].id != id) continue;
        field.name = node.type->members[i].name;
        field.type = node.type->members[i].type;
      }
      read(field, start, depth);
      start = reader_.position();
    });
  }

  void readItems(ThriftNode& node, int depth) {
    const thrift::Reader::ListHeader list = reader_.readListHeader();
    const bool areChunks = node.schema && node.name && Bytes(node.name) == "columns";
    for (int32_t i = 0; std::cmp_less(i, list.size); ++i) {
      ThriftNode& item = addChild(node, i, list.type);
      item.isItem = true;
      item.type = node.type;
      if (areChunks && i < node.schema->leafCount()) item.valueType = &node.schema->leaf(i).type;
      // The strings of a list are bounds only if the list is.
      if (list.type == TType::T_STRING && !holdsBounds(node)) item.valueType = nullptr;
      read(item, reader_.position(), depth);
    }
  }

  thrift::Reader& reader_;
  Bytes bytes_;
};

bool readNode(ThriftNode& node, Bytes bytes, int depth) {
  return static_cast<bool>(
      thrift::withReader(bytes, [&](thrift::Reader& reader) { NodeReader(reader, bytes).read(node, 0, depth); }));
}

std::string_view enumNameOf(const ThriftNode& node) {
  const Names names = node.type ? node.type->names : Names();
  return node.wireType == TType::T_I32 && node.number >= 0 && node.number < std::ssize(names) ? names[node.number] : "";
}

}  // namespace

std::optional<ThriftNode> ThriftNode::parse(Structure structure, Bytes bytes, int depth, const ValueType* valueType,
                                            const Schema* schema) {
  ThriftNode root{.type = thriftTypeOf(structure), .valueType = valueType, .schema = schema};
  return readNode(root, bytes, depth) ? std::optional(std::move(root)) : std::nullopt;
}

std::span<const ThriftNode> ThriftNode::children(ThriftNode& storage) const {
  if (!known.empty() || !isContainer()) return known;
  storage = {.name = name, .wireType = wireType, .type = type, .valueType = valueType, .schema = schema};
  // These bytes have been skipped once, so they parse.
  readNode(storage, bytes.substr(headerSize), kWhole);
  return storage.known;
}

size_t ThriftNode::memory() const {
  size_t size = known.capacity() * sizeof(ThriftNode);
  for (const ThriftNode& child : known) size += child.memory();
  return size;
}

std::string ThriftNode::label() const {
  return name ? name : isItem ? "[" + std::to_string(id) + "]" : "field " + std::to_string(id);
}

std::string ThriftNode::text(size_t size) const {
  switch (wireType) {
    case TType::T_BOOL: return number != 0 ? "true" : "false";
    case TType::T_DOUBLE: return boundText({.width = sizeof number, .kind = Kind::Double}, bytesOf(number));
    case TType::T_MAP: return "a map";
    case TType::T_STRING: {
      const Bytes value = bytes.substr(bytes.size() - static_cast<size_t>(number));
      return valueType && (isItem || holdsBounds(*this)) ? boundText(*valueType, value, size)
                                                         : boundText({}, value, size);
    }
    default: return enumNameOf(*this).empty() ? std::to_string(number) : std::string(enumNameOf(*this));
  }
}

bool ThriftNode::isBare() const {
  if (wireType == TType::T_DOUBLE) return std::isfinite(std::bit_cast<double>(number));
  return wireType != TType::T_STRING && wireType != TType::T_MAP && enumNameOf(*this).empty();
}

}  // namespace floorplan
