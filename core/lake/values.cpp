#include "lake/values.h"

#include "base/calendar.h"
#include "base/finding.h"
#include "base/text.h"
#include "column/time_parse.h"
#include "sql/number_parse.h"
#include "table/promotion.h"

namespace floorplan::lake {
namespace {

using Int128 = __int128;

constexpr int64_t kNanosPerSecond = 1'000'000'000;

std::optional<Int128> exactOfText(const ValueType& type, Bytes text) {
  const int64_t nanosPerTick = kNanosPerSecond / ticksPerSecond(type.unit);
  if (type.kind == Kind::Time)
    return parseTimeOfDay(text).transform([&](Int128 nanos) { return nanos / nanosPerTick; });
  if (!type.isTemporal())
    return sql::Number::parse(text).and_then([&](const sql::Number& number) { return number.scaled(type.scale); });
  const std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  if (type.kind == Kind::Date) return moment->days;
  const Int128 seconds = (Int128{moment->days} * kSecondsPerDay) - moment->offsetSeconds;
  return (seconds * ticksPerSecond(type.unit)) + (moment->nanosOfDay / nanosPerTick);
}

/// The type that a value of so many bytes was written as.
ValueType writtenType(const ValueType& type, size_t size) {
  ValueType written = type;
  if (type.kind == Kind::Decimal) {
    written.physical = PhysicalType::ByteArray;
    written.width = 0;
    written.bits = 0;
  } else if (size == 4 && type.width == 8) {
    written = resolveType(type.kind == Kind::Timestamp ? element::date()
                          : type.isFloat()             ? element::physical(PhysicalType::Float)
                                                       : element::physical(PhysicalType::Int32));
  } else if (size == 8 && type.width == 4 && !type.isFloat()) {
    written = resolveType(element::physical(PhysicalType::Int64));
  }
  return written;
}

}  // namespace

std::optional<std::string> valueOfText(const ValueType& type, Bytes text) {
  if (type.kind == Kind::Uuid)
    return fromHex(text, "-").and_then([&](Bytes bytes) { return valueOfBytes(type, bytes); });
  if (type.comparesAsBytes()) return valueOfBytes(type, text);
  if (type.kind == Kind::Boolean)
    return sql::parseBoolean(text).transform([](bool flag) { return std::string(bytesOf(flag)); });
  if (type.isFloat()) {
    return sql::parseReal(text, type.width == 4).transform([&](double number) {
      return type.width == 4 ? std::string(bytesOf(static_cast<float>(number))) : std::string(bytesOf(number));
    });
  }
  const std::optional<Int128> number = exactOfText(type, text);
  Output stored;
  if (!number || !appendExact(stored, type, *number)) return std::nullopt;
  return std::string(stored.view());
}

std::optional<std::string> valueOfJson(const ValueType& type, JsonValue json) {
  const std::optional<Bytes> text = json.string();
  if (!text) return json && !json.isNull() && !type.comparesAsBytes() ? valueOfText(type, json.text()) : std::nullopt;
  if (type.kind != Kind::Binary) return valueOfText(type, *text);
  return fromHex(*text).and_then([&](Bytes bytes) { return valueOfBytes(type, bytes); });
}

std::optional<std::string> valueOfBytes(const ValueType& type, Bytes bytes) {
  const ValueType written = writtenType(type, bytes.size());
  Output stored;
  if ((written.width > 0 && bytes.size() != written.width) ||
      !attempt([&] { appendPromoted(stored, written, type, bytes); }))
    return std::nullopt;
  return std::string(stored.view());
}

}  // namespace floorplan::lake
