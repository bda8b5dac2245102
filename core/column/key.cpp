#include "column/key.h"

#include <cmath>

#include "column/number_text.h"
#include "column/time_parse.h"
#include "column/time_text.h"
#include "column/value_text.h"

namespace floorplan {
namespace {

template <class T, class ToKey>
void convertAll(const char* stored, size_t count, uint64_t* __restrict keys, ToKey toKey) {
  for (size_t i = 0; i < count; ++i) keys[i] = toKey(load<T>(stored + (i * sizeof(T))));
}

/// A month counts as 30 days, as in DuckDB.
uint64_t intervalMillis(Bytes value) {
  const uint64_t days = (uint64_t{30} * load<uint32_t>(value)) + load<uint32_t>(value.substr(4));
  return (days * kSecondsPerDay * 1000) + load<uint32_t>(value.substr(8));
}

int64_t microsOfText(Bytes text) { return parseMoment(text).value_or(Moment()).micros(); }

void appendWideDecimalKey(Output& key, size_t size, Bytes value) {
  const bool negative = !value.empty() && byteAt(value, 0) >= 0x80;
  const char sign = negative ? '\xff' : '\0';
  while (value.size() > size && value[0] == sign) value.remove_prefix(1);
  // A value beyond the column's precision sorts at the end that it has passed.
  if (value.size() > size) return key.assign(size, static_cast<char>(~sign));
  key.assign(size - value.size(), sign);
  key += value;
  key[0] = static_cast<char>(key[0] ^ 0x80);
}

double wideDecimalAsDouble(Bytes value) {
  const size_t head = std::min<size_t>(value.size(), 8);
  auto number = static_cast<double>(loadBigEndian(value.substr(0, head)));
  for (size_t i = head; i < value.size(); ++i) number = (number * 256) + byteAt(value, i);
  return number;
}

}  // namespace

uint64_t keyOfDouble(double number) {
  // Adding zero turns -0 into +0.
  const auto bits = std::bit_cast<int64_t>(number + 0.0);
  return std::isnan(number) ? UINT64_MAX : static_cast<uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

bool hasNumericKey(const ValueType& type) {
  if (type.kind == Kind::Decimal) return type.width > 0 && type.width <= 8;
  return !type.comparesAsBytes() && type.kind != Kind::Int96;
}

uint64_t numericKey(const ValueType& type, Bytes value) {
  if (type.isFloat() || type.kind == Kind::NumberText) return keyOfDouble(asDouble(type, value));
  if (type.kind == Kind::Boolean) return value[0] != 0 ? 1 : 0;
  if (type.kind == Kind::Unsigned) return type.width == 4 ? load<uint32_t>(value) : load<uint64_t>(value);
  if (type.kind == Kind::Interval) return intervalMillis(value);
  if (type.kind == Kind::TimeText) return keyOfSigned(microsOfText(value));
  return keyOfSigned(type.bits > 0 ? loadTicks(type, value) : loadBigEndian(value));
}

void numericKeys(const ValueType& type, const char* values, size_t count, uint64_t* keys) {
  const auto fromFloat = [](double number) { return keyOfDouble(number); };
  const auto fromSigned = [](int64_t number) { return keyOfSigned(number); };
  if (type.kind == Kind::Double) return convertAll<double>(values, count, keys, fromFloat);
  if (type.kind == Kind::Float) return convertAll<float>(values, count, keys, fromFloat);
  if (type.bits > 0 && type.kind != Kind::Unsigned && !type.needsRebasing()) {
    if (type.width == 8) return convertAll<int64_t>(values, count, keys, fromSigned);
    return convertAll<int32_t>(values, count, keys, fromSigned);
  }
  for (size_t i = 0; i < count; ++i) keys[i] = numericKey(type, {values + (i * type.width), type.width});
}

void numericKeys(const ValueType& type, const Values& values, size_t first, size_t count, uint64_t* keys) {
  if (values.width > 0) return numericKeys(type, values.data() + (first * values.width), count, keys);
  for (size_t i = 0; i < count; ++i) keys[i] = numericKey(type, values[first + i]);
}

size_t wideKeySize(const ValueType& type) {
  // A digit takes less than half a byte.
  return type.width > 0 ? type.width : std::max(16, (type.precision / 2) + 1);
}

Bytes keyOf(const ValueType& type, Bytes value, Output& scratch) {
  if (type.comparesAsBytes()) return value;
  scratch.clear();
  if (type.kind == Kind::Int96) {
    const Int96Time time(type, value);
    scratch += bytesOf(std::byteswap(keyOfSigned(time.micros)));
    scratch += bytesOf(std::byteswap(static_cast<uint16_t>(time.nanos)));
  } else if (hasNumericKey(type)) {
    scratch += bytesOf(std::byteswap(numericKey(type, value)));
  } else {
    appendWideDecimalKey(scratch, wideKeySize(type), value);
  }
  return scratch.view();
}

std::string keyOf(const ValueType& type, Bytes value) {
  Output scratch;
  return std::string(keyOf(type, value, scratch));
}

double asDouble(const ValueType& type, Bytes value) {
  switch (type.kind) {
    case Kind::Float16: return widenFloat16(load<uint16_t>(value));
    case Kind::Float: return load<float>(value);
    case Kind::Double: return load<double>(value);
    case Kind::NumberText: return std::strtod(std::string(value).c_str(), nullptr);
    case Kind::Int96: return static_cast<double>(Int96Time(type, value).micros);
    case Kind::TimeText: return static_cast<double>(microsOfText(value));
    case Kind::Boolean:
    case Kind::Unsigned:
    case Kind::Interval: return static_cast<double>(numericKey(type, value));
    case Kind::Decimal: {
      double divisor = 1;
      for (int i = 0; i < type.scale; ++i) divisor *= 10;
      return (type.bits > 0 ? static_cast<double>(loadInteger(value)) : wideDecimalAsDouble(value)) / divisor;
    }
    default: return static_cast<double>(loadTicks(type, value));
  }
}

}  // namespace floorplan
