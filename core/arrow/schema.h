#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/buffer.h"

namespace floorplan::arrow {

/// The members of the union `Type` in Arrow's Schema.fbs. A newer writer may give one beyond these.
enum class TypeId : uint8_t {
  None,
  Null,
  Int,
  FloatingPoint,
  Binary,
  Utf8,
  Bool,
  Decimal,
  Date,
  Time,
  Timestamp,
  Interval,
  List,
  Struct,
  Union,
  FixedSizeBinary,
  FixedSizeList,
  Map,
  Duration,
  LargeBinary,
  LargeUtf8,
  LargeList,
  RunEndEncoded,
  BinaryView,
  Utf8View,
  ListView,
  LargeListView,
};

/// A type without its children. Each id uses only a few of the parameters.
struct Type {
  TypeId id = TypeId::None;
  /// Of an integer, a float, a decimal, a date or a time.
  int32_t bits = 0;
  bool isSigned = false;
  int32_t precision = 0;
  int32_t scale = 0;
  /// From 0 for seconds to 3 for nanoseconds.
  int16_t unit = 0;
  /// The bytes of a fixed-size binary, or the items of a fixed-size list.
  int32_t size = 0;
  bool keysSorted = false;
  std::string zone;

  bool isList() const;
};

using Metadata = std::vector<std::pair<std::string, std::string>>;
std::optional<Bytes> find(const Metadata& metadata, Bytes key);

struct Dictionary {
  Type index{.id = TypeId::Int, .bits = 32, .isSigned = true};
  bool isOrdered = false;
};

struct Field {
  std::string name;
  bool isNullable = true;
  /// Of a dictionary's values, where there is one.
  Type type;
  std::optional<Dictionary> dictionary;
  std::vector<Field> children;
  Metadata metadata;

  /// Both are empty unless the field has an extension type.
  Bytes extensionName() const { return find(metadata, "ARROW:extension:name").value_or(""); }
  Bytes extensionMetadata() const { return find(metadata, "ARROW:extension:metadata").value_or(""); }
};

struct Schema {
  std::vector<Field> fields;
  Metadata metadata;
};

/// The schema in an IPC message, or nothing if the bytes are not one.
std::optional<Schema> readSchema(Bytes message);

/// The schema as an IPC message. Its dictionaries are numbered from 0, depth first.
Output writeSchema(const Schema& schema);

/// As Arrow prints it: `dictionary<values=string, indices=int8, ordered=1>`.
std::string typeText(const Field& field);

}  // namespace floorplan::arrow
