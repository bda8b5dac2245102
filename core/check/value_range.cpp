#include "check/value_range.h"

#include "column/key.h"

namespace floorplan {
namespace {

/// Multiplies and adds to a little-endian number in two's complement. Returns whether its sign bit stayed clear.
bool multiplyAdd(std::string& number, unsigned factor, unsigned carry) {
  for (char& byte : number) {
    carry += static_cast<uint8_t>(byte) * factor;
    byte = static_cast<char>(carry);
    carry >>= 8;
  }
  return carry == 0 && number.back() >= 0;
}

bool exceedsPrecision(const ValueType& type, const Observed& observed) {
  std::string max(type.width > 0 ? type.width : (type.precision / 2) + 1, '\0');
  for (int digit = 0; digit < type.precision; ++digit) {
    if (!multiplyAdd(max, 10, 9)) return false;
  }
  std::string min = max;
  for (char& byte : min) byte = static_cast<char>(~byte);
  multiplyAdd(min, 1, 1);
  if (type.physical != PhysicalType::Int32 && type.physical != PhysicalType::Int64) {
    std::ranges::reverse(min);
    std::ranges::reverse(max);
  }
  return *observed.min < keyOf(type, min) || *observed.max > keyOf(type, max);
}

}  // namespace

bool exceedsItsType(const ValueType& type, const Observed& observed) {
  if (!observed.min) return false;
  if (type.kind == Kind::Decimal) return type.precision > 0 && exceedsPrecision(type, observed);
  if (!type.isInteger() || type.physical != PhysicalType::Int32 || type.bits >= 32) return false;
  const int32_t min = type.kind == Kind::Signed ? -(1 << (type.bits - 1)) : 0;
  const int32_t max = min + (1 << type.bits) - 1;
  return *observed.min < keyOf(type, bytesOf(min)) || *observed.max > keyOf(type, bytesOf(max));
}

}  // namespace floorplan
