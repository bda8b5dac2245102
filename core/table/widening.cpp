#include "table/widening.h"

#include <algorithm>
#include <cmath>

#include "base/finding.h"
#include "column/key.h"
#include "column/number_text.h"
#include "column/time_text.h"
#include "column/value_text.h"

namespace floorplan {
namespace {

using Int128 = __int128;

int signedBits(const ValueType& type) { return type.kind == Kind::Unsigned ? type.bits * 2 : type.bits; }

int wholeDigits(const ValueType& type) {
  return type.kind == Kind::Decimal ? type.precision - type.scale
                                    : static_cast<int>(std::ceil(type.bits * std::log10(2.0)));
}

std::optional<SchemaElement> widerNumber(const ValueType& a, const ValueType& b) {
  if (a.isInteger() && b.isInteger()) {
    if (a.kind == b.kind) return element::integer(std::max(a.bits, b.bits), a.kind == Kind::Signed);
    if (const int bits = std::max(signedBits(a), signedBits(b)); bits <= 64) return element::integer(bits, true);
  }
  if (a.isFloat() || b.isFloat()) {
    const auto fitsFloat = [](const ValueType& type) { return type.isFloat() && type.kind != Kind::Double; };
    if (a.kind == Kind::Decimal || b.kind == Kind::Decimal) return std::nullopt;
    return element::physical(fitsFloat(a) && fitsFloat(b) ? PhysicalType::Float : PhysicalType::Double);
  }
  const int scale = std::max(a.scale, b.scale);
  const int precision = std::max(wholeDigits(a), wholeDigits(b)) + scale;
  if (precision > kWidestDecimal) return std::nullopt;
  return element::decimal(PhysicalType::FixedLenByteArray, sizeof(Int128), precision, scale);
}

std::optional<SchemaElement> widerInstant(const ValueType& a, const ValueType& b) {
  if (a.kind == Kind::Int96 && b.kind == Kind::Int96) return element::physical(PhysicalType::Int96);
  if (a.kind == Kind::Int96) return widerInstant(b, a);
  // INT96 does not say whether it is UTC, and the writers that use it beside other timestamps have microseconds.
  if (b.kind == Kind::Int96) return element::timestamp(std::max(a.unit, TimeUnit::Micros), a.utc, a.zone);
  if (a.utc != b.utc) return std::nullopt;
  return element::timestamp(std::max({a.unit, b.unit, TimeUnit::Millis}), a.utc, a.zone == b.zone ? a.zone : "");
}

[[noreturn]] void failToHold(const ValueType& from, const ValueType& to) {
  fail(finding(Cause::SchemaDrift, "A value of ", from.name, " is not exact in ", to.name,
               ", which other files give its column.")
           .advising("Open the file by itself."));
}

void appendInt96(Output& out, Int96Time time) {
  const FloorDivision day(time.micros, kSecondsPerDay * 1'000'000);
  out += bytesOf((day.remainder * 1000) + time.nanos);
  out += bytesOf(static_cast<int32_t>(day.quotient + kJulianDayOfEpoch));
}

void appendTicks(Output& out, const ValueType& from, const ValueType& to, Bytes value) {
  Int128 ticks = exactValue(from, value);
  if (to.kind != Kind::Date) {
    ticks *= ticksPerSecond(to.unit);
    if (ticks % ticksPerSecond(from.unit) != 0) failToHold(from, to);
    ticks /= ticksPerSecond(from.unit);
  }
  if (ticks != (to.width == 4 ? static_cast<int32_t>(ticks) : static_cast<int64_t>(ticks))) failToHold(from, to);
  out += bytesOf(ticks).substr(0, to.width);
}

}  // namespace

Int128 exactValue(const ValueType& type, Bytes value) {
  if (type.kind == Kind::Unsigned) return numericKey(type, value);
  if (type.kind == Kind::Int96) {
    const Int96Time time(type, value);
    return (Int128{time.micros} * 1000) + time.nanos;
  }
  if (type.bits > 0) return loadTicks(type, value);
  auto number = static_cast<unsigned __int128>(Int128{loadBigEndian(value.substr(0, 1))});
  for (size_t i = 1; i < value.size(); ++i) number = (number << 8) | byteAt(value, i);
  return static_cast<Int128>(number);
}

std::optional<SchemaElement> widerType(const ValueType& a, const ValueType& b) {
  const auto bothAre = [&](Kind kind) { return a.kind == kind && b.kind == kind; };
  // A period of a rare frequency is shown as its number, but is none.
  if (a.name.starts_with("period") || b.name.starts_with("period")) return std::nullopt;
  if (a.isNumber() && b.isNumber()) return widerNumber(a, b);
  if (a.isInstant() && b.isInstant()) return widerInstant(a, b);
  if (bothAre(Kind::Date)) return element::date();
  if (bothAre(Kind::Time)) return element::time(std::max({a.unit, b.unit, TimeUnit::Millis}));
  if (bothAre(Kind::Duration)) return element::duration(std::max(a.unit, b.unit));
  return bothAre(Kind::Binary) ? std::optional(element::physical(PhysicalType::ByteArray)) : std::nullopt;
}

bool needsProof(const ValueType& from, const ValueType& to) {
  if (to.kind == Kind::Double) return from.isInteger() && from.bits > 32;
  // Nanoseconds reach only from 1677 to 2262.
  return (to.kind == Kind::Timestamp || to.kind == Kind::Duration) && to.unit == TimeUnit::Nanos &&
         from.unit != to.unit;
}

bool fitsExactly(const ValueType& from, const ValueType& to, Bytes min, Bytes max) {
  constexpr Int128 kWidestExactDouble = Int128{1} << 53;
  if (to.kind == Kind::Double && from.isInteger())
    return exactValue(from, min) >= -kWidestExactDouble && exactValue(from, max) <= kWidestExactDouble;
  Output scratch;
  return attempt([&] {
           appendConverted(scratch, from, to, min);
           appendConverted(scratch, from, to, max);
         })
      .has_value();
}

void appendConverted(Output& out, const ValueType& from, const ValueType& to, Bytes value) {
  if (from == to || to.kind == Kind::Binary) return out.append(value);
  if (to.isText()) return appendValue(out, from, value);
  if (to.kind == Kind::Int96) return appendInt96(out, Int96Time(from, value));
  if (to.isTemporal()) return appendTicks(out, from, to, value);
  if (to.isFloat()) {
    const double number = asDouble(from, value);
    if (from.isInteger() && static_cast<Int128>(number) != exactValue(from, value)) failToHold(from, to);
    return to.kind == Kind::Double ? out.append(bytesOf(number)) : out.append(bytesOf(static_cast<float>(number)));
  }
  auto number = static_cast<unsigned __int128>(exactValue(from, value));
  for (int scale = from.scale; scale < to.scale; ++scale) number *= 10;
  if (to.kind == Kind::Decimal) number = std::byteswap(number);
  out += bytesOf(number).substr(0, to.width);
}

}  // namespace floorplan
