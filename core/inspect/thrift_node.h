#pragma once

#include "format/schema.h"
#include "inspect/thrift_types.h"

namespace floorplan {

/// A struct, field or list item, with the bytes that it takes. Unknown fields are nodes too.
struct ThriftNode {
  /// A field's header included.
  Bytes bytes;
  /// Of a number or boolean, its bits; of a string, its length.
  int64_t number = 0;
  /// Null for an item, and for a field that the format does not have.
  const char* name = nullptr;
  /// A field's id, or an item's position.
  int32_t id = 0;
  bool isItem = false;
  uint8_t headerSize = 0;
  thrift::TType wireType = thrift::TType::T_STRUCT;
  const ThriftType* type = nullptr;
  /// What spells the statistics inside it: a leaf's type, or in a footer the schema that has them.
  const ValueType* valueType = nullptr;
  const Schema* schema = nullptr;
  /// Empty below the depth that was read: see `children`.
  std::vector<ThriftNode> known;

  static constexpr int kWhole = 16;
  /// The struct that `bytes` begin with, and `depth` levels of what it holds. Nothing if they are not Thrift.
  static std::optional<ThriftNode> parse(Structure structure, Bytes bytes, int depth, const ValueType* valueType,
                                         const Schema* schema = nullptr);

  bool isStruct() const { return wireType == thrift::TType::T_STRUCT; }
  bool isList() const { return wireType == thrift::TType::T_LIST || wireType == thrift::TType::T_SET; }
  bool isContainer() const { return isStruct() || isList(); }
  /// Reads them into `storage` if they are not known.
  std::span<const ThriftNode> children(ThriftNode& storage) const;
  size_t memory() const;

  /// `num_rows`, `[3]` or `field 21`
  std::string label() const;
  /// The value of what is not a container, cut to about `size` bytes.
  std::string text(size_t size = 200) const;
  /// Whether `text` stands without quotes in JSON.
  bool isBare() const;
};

/// Says where in the source a tree's nodes are.
struct ThriftPlace {
  const ThriftNode& root;
  int64_t offset;

  Range of(const ThriftNode& node) const {
    return Range{0, std::ssize(node.bytes)}.shifted(offset + (node.bytes.data() - root.bytes.data()));
  }
};

}  // namespace floorplan
