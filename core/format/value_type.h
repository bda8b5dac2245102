#pragma once

#include "format/schema_element.h"

namespace floorplan {

/// What a value means.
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
  Duration,
  /// pandas' count of years, quarters, months or shorter spans since 1970.
  Period,
  Interval,
  /// Text that keeps its spelling and compares as a number: the partition value `02`.
  NumberText,
  /// The same for a date or a timestamp: the partition value `2024-1-5`.
  TimeText,
  String,
  Json,
  Binary,
  Uuid,
  Geometry,
};

struct KindTraits {
  bool isNumber = false;
  bool isTemporal = false;
  /// It is stored as the text that it shows.
  bool isText = false;
  bool comparesAsBytes = false;
  /// Its text needs no quotes in JSON, unless it is NaN or infinite.
  bool isBare = false;
};

constexpr KindTraits traitsOf(Kind kind) {
  using enum Kind;
  switch (kind) {
    case Boolean: return {.isBare = true};
    case Signed:
    case Unsigned:
    case Float16:
    case Float:
    case Double:
    case Decimal: return {.isNumber = true, .isBare = true};
    case Date:
    case Time:
    case Timestamp:
    case Int96:
    case Duration:
    case Period: return {.isTemporal = true};
    case Interval: return {};
    case NumberText: return {.isNumber = true, .isText = true};
    case TimeText: return {.isTemporal = true, .isText = true};
    case String:
    case Json: return {.isText = true, .comparesAsBytes = true};
    case Binary:
    case Uuid:
    case Geometry: return {.comparesAsBytes = true};
  }
  return {};
}

enum class Frequency : uint8_t { Year, Quarter, Month, Day, Hour, Minute, Second };

/// The values are Arrow's.
enum class TimeUnit : uint8_t { Seconds, Millis, Micros, Nanos };
Names namesOf(TimeUnit);
int64_t ticksPerSecond(TimeUnit unit);

/// A leaf's physical type, annotation and refinement, resolved into one meaning.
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
  Frequency frequency = Frequency::Year;
  bool hasLegacyCalendar = false;
  /// The zone that a timestamp's writer named, if it is not UTC.
  std::string zone;
  /// Of a geometry, if it is not longitude and latitude on WGS 84.
  std::string crs;
  /// As in Arrow.
  std::string name;

  bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  bool isFloat() const { return kind == Kind::Float16 || kind == Kind::Float || kind == Kind::Double; }
  bool isNumber() const { return traitsOf(kind).isNumber; }
  bool isTemporal() const { return traitsOf(kind).isTemporal; }
  bool isText() const { return traitsOf(kind).isText; }
  bool comparesAsBytes() const { return traitsOf(kind).comparesAsBytes; }
  bool isInstant() const { return kind == Kind::Timestamp || kind == Kind::Int96; }
  /// Spark's timestamps without a zone came after its change of calendar, and it has none in nanoseconds.
  bool dependsOnCalendar() const {
    return kind == Kind::Date || kind == Kind::Int96 || (utc && unit != TimeUnit::Nanos);
  }
  /// Whether the number that is stored differs from the one that is meant: see `loadTicks`.
  bool needsRebasing() const { return hasLegacyCalendar || (kind == Kind::Date && width == 8); }
  bool operator==(const ValueType&) const = default;
};

/// A geometry's coordinate reference system: an authority and a code where it has those, else as its writer gave it.
inline std::optional<Bytes> crsOf(const ValueType& type) {
  if (type.kind != Kind::Geometry) return std::nullopt;
  return type.crs.empty() ? Bytes("OGC:CRS84") : type.crs;
}

/// The element's logical type, or the one that its converted type stands for.
LogicalType annotationOf(const SchemaElement& element);
/// An annotation that is unknown, or that does not fit the physical type, leaves the physical value.
ValueType resolveType(const SchemaElement& element);

/// The unit that Arrow counts a type of time in.
inline TimeUnit unitOf(const arrow::Type& type) { return static_cast<TimeUnit>(type.unit); }

/// Optional leaves that Floorplan makes itself, with both annotations, as the specification asks of writers.
namespace element {
SchemaElement physical(PhysicalType type, int32_t length = 0);
SchemaElement string();
SchemaElement integer(int bits, bool isSigned);
SchemaElement decimal(PhysicalType type, int32_t length, int precision, int scale);
SchemaElement date();
SchemaElement time(TimeUnit unit);
SchemaElement timestamp(TimeUnit unit, bool utc, const std::string& zone = "");
SchemaElement duration(TimeUnit unit);
SchemaElement uuid();
/// The outer group of a list, which one repeated element must follow.
SchemaElement list(std::string name);
}  // namespace element

}  // namespace floorplan
