#include "table/promotion.h"

#include "base/finding.h"
#include "column/time_text.h"
#include "table/widening.h"

namespace floorplan {
namespace {

using Int128 = __int128;

constexpr int kDigitsOfInt128 = 38;

bool isExactNumber(const ValueType& type) { return type.isInteger() || type.kind == Kind::Decimal; }
/// Old writers store a time as a bare integer, in the table's unit.
bool isBareTicks(const ValueType& from, const ValueType& to) {
  return from.kind == Kind::Signed && to.isTemporal() && from.width == to.width;
}

Int128 ticksIn(const ValueType& from, const ValueType& to, Bytes value) {
  if (from.kind == Kind::Int96 && to.unit == TimeUnit::Micros) return Int96Time(from, value).micros;
  const Int128 ticks = exactValue(from, value);
  if (to.kind == Kind::Date) return ticks;
  if (from.kind == Kind::Date) return ticks * kSecondsPerDay * ticksPerSecond(to.unit);
  if (from.unit <= to.unit) return ticks * (ticksPerSecond(to.unit) / ticksPerSecond(from.unit));
  const int64_t divisor = ticksPerSecond(from.unit) / ticksPerSecond(to.unit);
  return (ticks / divisor) - (ticks % divisor < 0 ? 1 : 0);
}

bool appendNumber(Output& out, const ValueType& from, const ValueType& to, Bytes value) {
  constexpr Int128 kMostBeforeScaling = (Int128{1} << 126) / 5;
  if (value.empty() || value.size() > sizeof(Int128)) return false;
  Int128 number = exactValue(from, value);
  for (int scale = from.scale; scale < to.scale; ++scale) {
    if (number > kMostBeforeScaling || number < -kMostBeforeScaling) return false;
    number *= 10;
  }
  // delta-rs may store more digits than the table has, and engines round those off as a cast does.
  for (int scale = from.scale; scale > to.scale; --scale)
    number = (number / 10) + (scale == to.scale + 1 ? number % 10 / 5 : 0);
  return appendExact(out, to, number);
}

}  // namespace

bool canPromote(const ValueType& from, const ValueType& to) {
  if (to.comparesAsBytes()) return from.comparesAsBytes() && (to.width == 0 || to.width == from.width);
  if (to.isFloat()) return from.isInteger() || from.isFloat();
  if (to.kind == Kind::Decimal)
    return isExactNumber(from) && from.scale <= kDigitsOfInt128 && from.precision <= kDigitsOfInt128;
  if (to.isInteger()) return from.isInteger();
  if (to.kind == Kind::Timestamp && (from.isInstant() || from.kind == Kind::Date)) return true;
  return from.kind == to.kind || isBareTicks(from, to);
}

bool isStoredAs(const ValueType& from, const ValueType& to) {
  if (from.physical != to.physical || from.width != to.width || from.needsRebasing()) return false;
  if (to.comparesAsBytes()) return from.comparesAsBytes();
  const bool hasUnit = to.kind == Kind::Time || to.kind == Kind::Timestamp;
  return isBareTicks(from, to) ||
         (from.kind == to.kind && from.scale == to.scale && (!hasUnit || from.unit == to.unit));
}

bool appendExact(Output& out, const ValueType& type, Int128 number) {
  const Int128 highBits = number >> ((type.bits > 0 ? type.bits : static_cast<int>(type.width) * 8) - 1);
  if (highBits != 0 && highBits != -1) return false;
  const auto bigEndian = std::byteswap(static_cast<unsigned __int128>(number));
  out += type.bits > 0 ? bytesOf(number).substr(0, type.width) : bytesOf(bigEndian).substr(sizeof number - type.width);
  return true;
}

void appendPromoted(Output& out, const ValueType& from, const ValueType& to, Bytes value) {
  if (to.comparesAsBytes() || isStoredAs(from, to)) return out.append(value);
  if (to.isFloat()) return appendConverted(out, from, to, value);
  if (to.isTemporal() ? appendExact(out, to, ticksIn(from, to, value)) : appendNumber(out, from, to, value)) return;
  fail(finding(Cause::SchemaDrift, "A value of ", from.name, " does not fit ", to.name, ", the table's type for it.")
           .advising("Open the file by itself."));
}

}  // namespace floorplan
