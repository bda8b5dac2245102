#pragma once

#include "format/schema_element.h"

namespace floorplan {

/// What a value means. The kinds from `String` on are bytes, and compare as bytes.
enum class Kind : uint8_t {
  Boolean,
  Signed,
  Unsigned,
  Float16,
  Float,
  Double,
  Decimal,
  Date,
  Time,
  Timestamp,
  Int96,
  /// Text that keeps its spelling and compares as a number: the partition value `02`.
  NumberText,
  Interval,
  String,
  Json,
  Binary,
  Uuid,
  Geometry,
};

enum class TimeUnit : uint8_t { Millis, Micros, Nanos };
int64_t ticksPerSecond(TimeUnit unit);

/// A leaf's physical type and annotation, resolved into one meaning.
struct ValueType {
  PhysicalType physical = PhysicalType::ByteArray;
  /// Of a decoded value in bytes, or 0 where it varies.
  uint32_t width = 0;
  Kind kind = Kind::Binary;
  /// Of an integer, or of the INT32 or INT64 behind a decimal, date or time. Otherwise 0.
  int bits = 0;
  int precision = 0;
  int scale = 0;
  TimeUnit unit = TimeUnit::Millis;
  bool utc = false;
  /// As in Arrow.
  std::string name;

  bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  bool isFloat() const { return kind == Kind::Float16 || kind == Kind::Float || kind == Kind::Double; }
  bool isNumber() const { return isInteger() || isFloat() || kind == Kind::Decimal || kind == Kind::NumberText; }
  bool isTemporal() const { return kind >= Kind::Date && kind <= Kind::Int96; }
  bool isText() const { return kind == Kind::String || kind == Kind::Json || kind == Kind::NumberText; }
  bool operator==(const ValueType&) const = default;
};

/// The element's logical type, or the one that its converted type stands for.
LogicalType annotationOf(const SchemaElement& element);
/// An annotation that is unknown, or that does not fit the physical type, leaves the physical value.
ValueType resolveType(const SchemaElement& element);

/// Optional leaves that Floorplan makes itself, with both annotations, as the specification asks of writers.
namespace element {
SchemaElement physical(PhysicalType type, int32_t length = 0);
SchemaElement string();
SchemaElement integer(int bits, bool isSigned);
SchemaElement decimal(PhysicalType type, int32_t length, int precision, int scale);
SchemaElement date();
SchemaElement time(TimeUnit unit);
SchemaElement timestamp(TimeUnit unit, bool utc);
SchemaElement uuid();
}  // namespace element

}  // namespace floorplan
