#include "scan/widening.h"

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
constexpr int kWidestDecimal = 38;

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
    const auto fitsDouble = [](const ValueType& type) {
      return type.isFloat() || (type.isInteger() && type.bits <= 32);
    };
    const auto fitsFloat = [](const ValueType& type) { return type.isFloat() && type.kind != Kind::Double; };
    if (!fitsDouble(a) || !fitsDouble(b)) return std::nullopt;
    return element::physical(fitsFloat(a) && fitsFloat(b) ? PhysicalType::Float : PhysicalType::Double);
  }
  const int scale = std::max(a.scale, b.scale);
  const int precision = std::max(wholeDigits(a), wholeDigits(b)) + scale;
  if (precision > kWidestDecimal) return std::nullopt;
  return element::decimal(PhysicalType::FixedLenByteArray, sizeof(Int128), precision, scale);
}

Int128 exactValue(const ValueType& type, Bytes value) {
  if (type.kind == Kind::Unsigned) return numericKey(type, value);
  if (type.kind == Kind::Int96) return (Int128{Int96Time(value).micros} * 1000) + Int96Time(value).nanos;
  if (type.bits > 0) return loadInteger(value);
  auto number = static_cast<unsigned __int128>(Int128{loadBigEndian(value.substr(0, 1))});
  for (size_t i = 1; i < value.size(); ++i) number = (number << 8) | byteAt(value, i);
  return static_cast<Int128>(number);
}

/// `levels` maps the definition levels of `from`'s ancestors.
void mapField(const Field& from, const Field& to, std::vector<uint8_t> levels, LevelMaps& maps, bool& fits) {
  const bool fromIsNullable = levels.size() == from.definedAt;
  const bool toIsNullable = to.definedAt > levels.back();
  fits &= toIsNullable || !fromIsNullable;
  if (fromIsNullable) levels.push_back(to.definedAt);
  levels.back() = to.definedAt;
  if (from.shape == Shape::List || from.shape == Shape::Map) levels.push_back(static_cast<uint8_t>(to.definedAt + 1));
  if (from.shape == Shape::Value) maps.push_back(levels);
  fits &= from.shape == to.shape && from.children.size() == to.children.size();
  for (size_t i = 0; fits && i < from.children.size(); ++i) {
    fits &= from.shape == Shape::List || from.shape == Shape::Map || from.children[i].name == to.children[i].name;
    mapField(from.children[i], to.children[i], levels, maps, fits);
  }
}

}  // namespace

std::optional<SchemaElement> widerType(const ValueType& a, const ValueType& b) {
  if (a.isNumber() && b.isNumber()) return widerNumber(a, b);
  const auto isInstant = [](const ValueType& type) { return type.kind == Kind::Timestamp || type.kind == Kind::Int96; };
  if (isInstant(a) && isInstant(b) && a.utc == b.utc) return element::timestamp(std::max(a.unit, b.unit), a.utc);
  if (a.kind == Kind::Time && b.kind == Kind::Time) return element::time(std::max(a.unit, b.unit));
  const auto isBinary = [](const ValueType& type) { return type.kind == Kind::Binary; };
  return isBinary(a) && isBinary(b) ? std::optional(element::physical(PhysicalType::ByteArray)) : std::nullopt;
}

void appendConverted(Output& out, const ValueType& from, const ValueType& to, Bytes value) {
  if (from == to || to.kind == Kind::Binary) return static_cast<void>(out += value);
  if (to.isText()) return appendValue(out, from, value);
  if (to.kind == Kind::Double) return static_cast<void>(out += bytesOf(asDouble(from, value)));
  if (to.kind == Kind::Float) return static_cast<void>(out += bytesOf(static_cast<float>(asDouble(from, value))));
  auto number = static_cast<unsigned __int128>(exactValue(from, value));
  for (int scale = from.scale; scale < to.scale; ++scale) number *= 10;
  if (to.isTemporal()) {
    number *= ticksPerSecond(to.unit) / ticksPerSecond(from.unit);
    if (static_cast<Int128>(number) != static_cast<int64_t>(number)) {
      fail(Cause::SchemaDrift, "A time is out of the range of ", to.name, ", which other files give its column.");
    }
  }
  if (to.kind == Kind::Decimal) number = std::byteswap(number);
  out += bytesOf(number).substr(0, to.width);
}

bool isStoredAlike(const Column& a, const Column& b) {
  if (&a == &b) return true;
  const auto alike = [](const Leaf& x, const Leaf& y) {
    return x.type == y.type && x.maxDefinition == y.maxDefinition;
  };
  return std::ranges::equal(a.leaves, b.leaves, alike) && mapLevels(a, b).has_value();
}

std::optional<LevelMaps> mapLevels(const Column& from, const Column& to) {
  LevelMaps maps;
  bool fits = true;
  mapField(from.root, to.root, {0}, maps, fits);
  return fits ? std::optional(std::move(maps)) : std::nullopt;
}

}  // namespace floorplan
