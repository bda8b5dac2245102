#include "format/value_type.h"

#include <array>
#include <bit>

#include "base/finding.h"
#include "base/json_value.h"
#include "base/limits.h"

namespace floorplan {
namespace {

using enum PhysicalType;

TimeType timeType(TimeUnit unit, bool utc) {
  TimeType type{.isAdjustedToUTC = utc};
  (unit == TimeUnit::Millis ? type.unit.millis : unit == TimeUnit::Micros ? type.unit.micros : type.unit.nanos) = Tag{};
  return type;
}

LogicalType fromConverted(const SchemaElement& element) {
  using C = ConvertedType;
  const C converted = *element.convertedType;
  if (converted >= C::Uint8 && converted <= C::Int64) {
    const int step = static_cast<int>(converted) - static_cast<int>(C::Uint8);
    return {.integer = IntType{static_cast<int8_t>(8 << (step % 4)), step >= 4}};
  }
  switch (converted) {
    case C::Utf8: return {.string = Tag{}};
    case C::Map:
    case C::MapKeyValue: return {.map = Tag{}};
    case C::List: return {.list = Tag{}};
    case C::Enum: return {.enumeration = Tag{}};
    case C::Decimal: return {.decimal = DecimalType{element.scale.value_or(0), element.precision.value_or(0)}};
    case C::Date: return {.date = Tag{}};
    case C::TimeMillis: return {.time = timeType(TimeUnit::Millis, true)};
    case C::TimeMicros: return {.time = timeType(TimeUnit::Micros, true)};
    case C::TimestampMillis: return {.timestamp = timeType(TimeUnit::Millis, true)};
    case C::TimestampMicros: return {.timestamp = timeType(TimeUnit::Micros, true)};
    case C::Json: return {.json = Tag{}};
    case C::Bson: return {.bson = Tag{}};
    default: return {};
  }
}

ValueType physicalType(const SchemaElement& element) {
  switch (const PhysicalType physical = *element.type) {
    case Boolean: return {.physical = physical, .width = 1, .kind = Kind::Boolean, .name = "bool"};
    case Int32: return {.physical = physical, .width = 4, .kind = Kind::Signed, .bits = 32, .name = "int32"};
    case Int64: return {.physical = physical, .width = 8, .kind = Kind::Signed, .bits = 64, .name = "int64"};
    case Int96:
      return {.physical = physical, .width = 12, .kind = Kind::Int96, .unit = TimeUnit::Nanos, .name = "timestamp[ns]"};
    case Float: return {.physical = physical, .width = 4, .kind = Kind::Float, .name = "float"};
    case Double: return {.physical = physical, .width = 8, .kind = Kind::Double, .name = "double"};
    case ByteArray: return {.physical = physical, .name = "binary"};
    case FixedLenByteArray: {
      const int32_t length = element.typeLength.value_or(0);
      if (length <= 0)
        fail(Cause::FooterDamaged, "Expected a length for column ", element.name, ", found ", length, ".");
      return {.physical = physical,
              .width = static_cast<uint32_t>(length),
              .name = "fixed_size_binary[" + std::to_string(length) + "]"};
    }
    default:
      fail(Cause::FooterDamaged, "Expected a physical type for column ", element.name, ", found ", physical, ".");
  }
}

void rename(ValueType& type, Kind kind, std::string name) {
  type.kind = kind;
  type.name = std::move(name);
}

void applyInteger(ValueType& type, IntType integer) {
  const int bits = integer.bitWidth;  // NOLINT(bugprone-signed-char-misuse): Thrift's i8 is a number
  if (bits >= 8 && bits <= type.bits && std::has_single_bit(static_cast<unsigned>(bits))) type.bits = bits;
  rename(type, integer.isSigned ? Kind::Signed : Kind::Unsigned, message(integer.isSigned ? "int" : "uint", type.bits));
}

void applyDecimal(ValueType& type, DecimalType decimal) {
  if (decimal.scale < 0 || std::max(decimal.scale, decimal.precision) > limits::kDecimalDigits) return;
  type.precision = decimal.precision;
  type.scale = decimal.scale;
  rename(type, Kind::Decimal, "decimal(" + std::to_string(type.precision) + ", " + std::to_string(type.scale) + ")");
}

void makeTime(ValueType& type, Kind kind, TimeUnit unit) {
  type.unit = unit;
  const std::string zone = type.utc ? ", " + (type.zone.empty() ? "UTC" : type.zone) : "";
  const std::string name = kind == Kind::Time       ? message("time", type.bits)
                           : kind == Kind::Duration ? "duration"
                                                    : "timestamp";
  rename(type, kind, message(name, "[", unit, zone, "]"));
}

void applyTime(ValueType& type, Kind kind, const TimeType& time) {
  if (!time.unit.millis && !time.unit.micros && !time.unit.nanos) return;
  type.utc = kind == Kind::Timestamp && time.isAdjustedToUTC;
  makeTime(type, kind, time.unit.millis ? TimeUnit::Millis : time.unit.micros ? TimeUnit::Micros : TimeUnit::Nanos);
}

void annotateInteger(ValueType& type, const LogicalType& logical) {
  if (logical.integer) applyInteger(type, *logical.integer);
  if (logical.date && type.physical == Int32) rename(type, Kind::Date, "date32[day]");
  if (logical.time) applyTime(type, Kind::Time, *logical.time);
  if (logical.timestamp && type.physical == Int64) applyTime(type, Kind::Timestamp, *logical.timestamp);
}

void annotateBytes(ValueType& type, const LogicalType& logical, bool isInterval) {
  if (logical.string) rename(type, Kind::String, "string");
  if (logical.enumeration) rename(type, Kind::String, "enum");
  if (logical.json) rename(type, Kind::Json, "json");
  if (logical.bson) rename(type, Kind::Binary, "bson");
  if (logical.geometry) rename(type, Kind::Geometry, "geometry");
  if (logical.geography) rename(type, Kind::Geometry, "geography");
  if (logical.uuid && type.width == 16) rename(type, Kind::Uuid, "uuid");
  if (logical.float16 && type.width == 2) rename(type, Kind::Float16, "halffloat");
  if (isInterval && type.width == 12) rename(type, Kind::Interval, "interval");
}

/// pandas writes a frequency as a multiple, a unit and an anchor, as in `2Q-DEC`. Only the unit decides the text.
std::optional<Frequency> frequencyOf(Bytes text) {
  using enum Frequency;
  constexpr std::pair<Bytes, Frequency> kUnits[] = {{"Y", Year},   {"A", Year},   {"Q", Quarter}, {"M", Month},
                                                    {"D", Day},    {"h", Hour},   {"H", Hour},    {"min", Minute},
                                                    {"T", Minute}, {"s", Second}, {"S", Second}};
  text.remove_prefix(std::min(text.find_first_not_of("0123456789"), text.size()));
  for (const auto& [unit, frequency] : kUnits) {
    if (text.substr(0, text.find('-')) == unit) return frequency;
  }
  return std::nullopt;
}

void applyPeriod(ValueType& type, Bytes metadata) {
  const JsonDocument json(metadata);
  const std::optional<Bytes> text = json.root()["freq"].string();
  if (!text) return;
  const std::optional<Frequency> frequency = frequencyOf(*text);
  type.frequency = frequency.value_or(Frequency::Year);
  rename(type, frequency ? Kind::Period : Kind::Signed, message("period[", *text, "]"));
}

/// Parquet has no annotation for durations, for seconds or for 64-bit dates, so Arrow's writers store bare integers.
void refineInteger(ValueType& type, const arrow::Field& field) {
  using enum arrow::TypeId;
  const arrow::Type& meant = field.type;
  if (meant.id == Time && meant.bits == type.bits) makeTime(type, Kind::Time, unitOf(meant));
  if (type.bits != 64) return;
  if (field.extensionName() == "pandas.period") applyPeriod(type, field.extensionMetadata());
  if (meant.id == Duration) makeTime(type, Kind::Duration, unitOf(meant));
  if (meant.id == Date && meant.bits == 64) rename(type, Kind::Date, "date64[ms]");
  if (meant.id != Timestamp) return;
  type.utc = !meant.zone.empty();
  makeTime(type, Kind::Timestamp, unitOf(meant));
}

void refineByArrow(ValueType& type, const arrow::Field& field) {
  if (type.kind == Kind::Signed) refineInteger(type, field);
  if (type.kind == Kind::Timestamp && type.utc && field.type.zone != "UTC") {
    type.zone = field.type.zone;
    makeTime(type, Kind::Timestamp, type.unit);
  }
  if (type.kind == Kind::String && field.extensionName() == "arrow.json") rename(type, Kind::Json, "json");
  if (type.kind != Kind::Binary || type.width != 16) return;
  if (field.extensionName() == "arrow.uuid") rename(type, Kind::Uuid, "uuid");
  // Polars stores its widest integers as a decimal would be stored.
  if (field.type.id == arrow::TypeId::Int && field.type.isSigned) {
    applyDecimal(type, {.precision = 39});
    type.name = "int128";
  }
}

void refine(ValueType& type, const Refinement& refinement) {
  if (refinement.arrow) refineByArrow(type, *refinement.arrow);
  if (refinement.crs && type.kind == Kind::Binary)
    rename(type, Kind::Geometry, refinement.isSpherical ? "geography" : "geometry");
  if (type.kind == Kind::Geometry) type.crs = refinement.crs.value_or("");
  type.hasLegacyCalendar = refinement.hasLegacyCalendar;
}

}  // namespace

Names namesOf(TimeUnit) {
  static constexpr std::string_view kNames[] = {"s", "ms", "us", "ns"};
  return kNames;
}

int64_t ticksPerSecond(TimeUnit unit) {
  return std::array<int64_t, 4>{1, 1'000, 1'000'000, 1'000'000'000}[static_cast<size_t>(unit)];
}

LogicalType annotationOf(const SchemaElement& element) {
  bool known = false;
  if (element.logicalType) {
    element.logicalType->fields([&](int, const char*, const auto& member) { known |= member.has_value(); });
  }
  return known ? *element.logicalType : element.convertedType ? fromConverted(element) : LogicalType{};
}

ValueType resolveType(const SchemaElement& element) {
  ValueType type = physicalType(element);
  const LogicalType logical = annotationOf(element);
  const bool isInteger = type.kind == Kind::Signed;
  const bool isBytes = type.kind == Kind::Binary;
  if (isInteger) annotateInteger(type, logical);
  if (isBytes) annotateBytes(type, logical, element.convertedType == ConvertedType::Interval);
  if (logical.decimal && (isInteger || isBytes)) applyDecimal(type, *logical.decimal);
  if (logical.unknown && element.convertedType != ConvertedType::Interval) type.name = "null";
  refine(type, element.refinement);
  return type;
}

namespace element {
namespace {

SchemaElement annotated(SchemaElement element, std::optional<ConvertedType> converted, LogicalType logical) {
  element.convertedType = converted;
  element.logicalType = std::move(logical);
  return element;
}

SchemaElement refined(SchemaElement element, arrow::TypeId id, TimeUnit unit, const std::string& zone) {
  const arrow::Type type{.id = id, .unit = static_cast<int16_t>(unit), .zone = zone};
  element.refinement.arrow = std::make_shared<const arrow::Field>(arrow::Field{.type = type});
  return element;
}

}  // namespace

SchemaElement physical(PhysicalType type, int32_t length) {
  SchemaElement element{.type = type, .repetitionType = Repetition::Optional};
  if (type == FixedLenByteArray) element.typeLength = length;
  return element;
}

SchemaElement string() { return annotated(physical(ByteArray), ConvertedType::Utf8, {.string = Tag{}}); }

SchemaElement integer(int bits, bool isSigned) {
  const int first = static_cast<int>(isSigned ? ConvertedType::Int8 : ConvertedType::Uint8);
  return annotated(physical(bits > 32 ? Int64 : Int32),
                   static_cast<ConvertedType>(first + std::countr_zero(static_cast<unsigned>(bits / 8))),
                   {.integer = IntType{static_cast<int8_t>(bits), isSigned}});
}

SchemaElement decimal(PhysicalType type, int32_t length, int precision, int scale) {
  SchemaElement element = physical(type, length);
  element.precision = precision;
  element.scale = scale;
  return annotated(element, ConvertedType::Decimal, {.decimal = DecimalType{scale, precision}});
}

SchemaElement date() { return annotated(physical(Int32), ConvertedType::Date, {.date = Tag{}}); }

SchemaElement time(TimeUnit unit) {
  return annotated(physical(unit == TimeUnit::Millis ? Int32 : Int64), std::nullopt, {.time = timeType(unit, false)});
}

SchemaElement timestamp(TimeUnit unit, bool utc, const std::string& zone) {
  std::optional<ConvertedType> converted;
  if (unit == TimeUnit::Millis) converted = ConvertedType::TimestampMillis;
  if (unit == TimeUnit::Micros) converted = ConvertedType::TimestampMicros;
  const SchemaElement element = annotated(physical(Int64), converted, {.timestamp = timeType(unit, utc)});
  return zone.empty() ? element : refined(element, arrow::TypeId::Timestamp, unit, zone);
}

SchemaElement duration(TimeUnit unit) { return refined(physical(Int64), arrow::TypeId::Duration, unit, ""); }

SchemaElement list(std::string name) {
  const SchemaElement group{.repetitionType = Repetition::Optional, .name = std::move(name), .numChildren = 1};
  return annotated(group, ConvertedType::List, {.list = Tag{}});
}

SchemaElement uuid() { return annotated(physical(FixedLenByteArray, 16), std::nullopt, {.uuid = Tag{}}); }

}  // namespace element
}  // namespace floorplan
