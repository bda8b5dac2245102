#include "write/value_summary.h"

#include "column/key.h"

namespace floorplan {
namespace {

constexpr size_t kLongestExactBound = 1024;

void summarizeNumbers(const ValueType& type, ValueRun values, ValueSummary& summary) {
  Buffer<uint64_t> keys(values.size());
  numericKeys(type, values.bytes().data(), values.size(), keys.data());
  uint64_t least = UINT64_MAX;
  uint64_t greatest = 0;
  for (const uint64_t key : keys) {
    least = std::min(least, key);
    greatest = std::max(greatest, key);
  }
  // NaN has the greatest key of all.
  if (type.isFloat() && greatest == UINT64_MAX) summary.nans = std::ranges::count(keys, UINT64_MAX);
  summary.min = {values[std::ranges::find(keys, least) - keys.begin()], keyBytes(least)};
  summary.max = {values[std::ranges::find(keys, greatest) - keys.begin()], keyBytes(greatest)};
}

void summarizeByKey(const ValueType& type, ValueRun values, ValueSummary& summary) {
  Output scratch;
  summary.min = summary.max = {values[0], keyOf(type, values[0])};
  for (size_t i = 1; i < values.size(); ++i) {
    const Bytes key = keyOf(type, values[i], scratch);
    Extremum* passed = key < summary.min->key ? &*summary.min : key > summary.max->key ? &*summary.max : nullptr;
    if (!passed) continue;
    passed->value = values[i];
    passed->key = key;
  }
}

bool canShorten(const ValueType& type) {
  return type.width == 0 && (type.kind == Kind::String || type.kind == Kind::Binary);
}

bool continuesCharacter(Bytes text, size_t at) { return (byteAt(text, at) & 0xC0) == 0x80; }

/// `value` is longer than `size`.
Bytes prefixOf(const ValueType& type, Bytes value, size_t size) {
  while (type.isText() && size > 0 && continuesCharacter(value, size)) --size;
  return value.substr(0, size);
}

/// Text stays valid if the last byte of a character is raised within its range.
bool canRaise(const ValueType& type, Bytes value, size_t at) {
  const uint8_t byte = byteAt(value, at);
  if (!type.isText()) return byte < 0xFF;
  return !continuesCharacter(value, at + 1) && (byte < 0x7F || (byte >= 0x80 && byte < 0xBF));
}

/// The specification wants a zero as the minimum negative, and as the maximum positive.
std::optional<Bound> exactBound(const ValueType& type, Bytes value, char signOfZero) {
  if (value.size() > kLongestExactBound) return std::nullopt;
  Bound bound{std::string(value)};
  if (type.isFloat() && asDouble(type, value) == 0) bound.bytes.back() = signOfZero;
  return bound;
}

}  // namespace

bool hasOrder(const ValueType& type) {
  return type.kind != Kind::Int96 && type.kind != Kind::Interval && type.kind != Kind::Geometry;
}

ValueType storedType(const ValueType& type) {
  if (type.isText()) return resolveType(element::string());
  return type.bits > 0 && type.needsRebasing() ? resolveType(element::physical(type.physical)) : type;
}

ValueSummary ValueSummary::of(const ValueType& type, ValueRun values) {
  ValueSummary summary;
  for (size_t i = 0; type.width == 0 && i < values.size(); ++i) summary.bytes += std::ssize(values[i]);
  if (values.size() == 0 || !hasOrder(type)) return summary;
  const ValueType stored = storedType(type);
  (hasNumericKey(stored) ? summarizeNumbers : summarizeByKey)(stored, values, summary);
  return summary;
}

void ValueSummary::add(const ValueSummary& other) {
  nans += other.nans;
  bytes += other.bytes;
  if (!other.min) return;
  if (!min || other.min->key < min->key) min = other.min;
  if (!max || other.max->key > max->key) max = other.max;
}

std::optional<Bound> lowerBound(const ValueType& type, Bytes min, size_t longest) {
  if (min.size() <= longest || !canShorten(type)) return exactBound(type, min, '\x80');
  return Bound{std::string(prefixOf(type, min, longest)), false};
}

std::optional<Bound> upperBound(const ValueType& type, Bytes max, size_t longest) {
  if (max.size() <= longest || !canShorten(type)) return exactBound(type, max, '\0');
  for (size_t size = prefixOf(type, max, longest).size(); size > 0; --size) {
    if (!canRaise(type, max, size - 1)) continue;
    Bound bound{std::string(max.substr(0, size)), false};
    bound.bytes.back() = static_cast<char>(byteAt(max, size - 1) + 1);
    return bound;
  }
  return exactBound(type, max, '\0');
}

}  // namespace floorplan
