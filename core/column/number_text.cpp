#include "column/number_text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

namespace floorplan {
namespace {

void appendZeros(Output& out, size_t count) { std::fill_n(out.extend(count), count, '0'); }

/// `digits` with the point `scale` places from their right.
void appendScaled(Output& out, Bytes digits, size_t scale) {
  const size_t whole = digits.size() > scale ? digits.size() - scale : 0;
  out += whole > 0 ? digits.substr(0, whole) : "0";
  if (scale == 0) return;
  out.push('.');
  appendZeros(out, scale - (digits.size() - whole));
  out += digits.substr(whole);
}

template <class T>
void appendShortest(Output& out, T value) {
  if (std::isnan(value)) return static_cast<void>(out += "NaN");
  if (std::signbit(value)) out.push('-');
  if (std::isinf(value)) return static_cast<void>(out += "Infinity");
  std::array<char, 32> buffer{};
  char* start = buffer.data();
  const Bytes text(start,
                   std::to_chars(start, start + buffer.size(), std::abs(value), std::chars_format::scientific).ptr);
  const size_t e = text.rfind('e');
  int exponent = 0;
  for (const char digit : text.substr(e + 2)) exponent = (exponent * 10) + (digit - '0');
  if (text[e + 1] == '-') exponent = -exponent;
  if (exponent < -4 || exponent >= 16) return static_cast<void>(out += text);

  // "1.25e+02" becomes the digits "125" by moving the first onto the point.
  if (e > 1) buffer[1] = buffer[0];
  const Bytes digits = e > 1 ? text.substr(1, e - 1) : text.substr(0, 1);
  const int scale = static_cast<int>(digits.size()) - 1 - exponent;
  if (scale > 0) return appendScaled(out, digits, scale);
  out += digits;
  appendZeros(out, -scale);
  out += ".0";
}

/// The magnitude of a big-endian two's complement number, in base 10^9, least significant first.
std::vector<uint32_t> billionsOf(Bytes bytes, bool negative) {
  constexpr uint64_t kBillion = 1'000'000'000;
  std::vector<uint32_t> limbs;
  limbs.reserve((bytes.size() / 3) + 1);
  for (size_t i = 0; i < bytes.size(); ++i) {
    // Negating is inverting every bit, then adding one at the end.
    uint64_t carry = negative ? (byteAt(bytes, i) ^ 0xFFU) + (i + 1 == bytes.size() ? 1 : 0) : byteAt(bytes, i);
    for (uint32_t& limb : limbs) {
      carry += uint64_t{limb} << 8;
      limb = static_cast<uint32_t>(carry % kBillion);
      carry /= kBillion;
    }
    if (carry > 0) limbs.push_back(static_cast<uint32_t>(carry));
  }
  return limbs;
}

}  // namespace

void appendFloat(Output& out, double value) {
  // The general algorithm needs 128-bit products, which WebAssembly lacks. Most doubles were typed with a few decimals,
  // and no two numbers of up to 15 digits are the same double, so one that reads back is the shortest.
  const double size = std::abs(value);
  const double millionths = std::nearbyint(value * 1e6);
  const bool isShort = size >= 1e-4 && size < 1e9 && millionths / 1e6 == value;
  if (!isShort) return appendShortest(out, value);
  auto digits = static_cast<int64_t>(millionths);
  int scale = 6;
  for (; scale > 1 && digits % 10 == 0; --scale) digits /= 10;
  appendDecimal(out, digits, scale);
}

void appendFloat(Output& out, float value) { appendShortest(out, value); }

float widenFloat16(uint16_t bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  float magnitude = fraction == 0 ? INFINITY : NAN;
  if (exponent < 31)
    magnitude = std::ldexp(static_cast<float>(exponent > 0 ? fraction + 1024 : fraction * 2), exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

int64_t loadBigEndian(Bytes bytes) {
  uint64_t value = !bytes.empty() && byteAt(bytes, 0) >= 0x80 ? ~uint64_t{0} : 0;
  for (size_t i = 0; i < bytes.size(); ++i) value = (value << 8) | byteAt(bytes, i);
  return static_cast<int64_t>(value);
}

void appendDecimal(Output& out, int64_t unscaled, int scale) {
  if (unscaled < 0) out.push('-');
  const uint64_t magnitude = unscaled < 0 ? 0 - static_cast<uint64_t>(unscaled) : static_cast<uint64_t>(unscaled);
  std::array<char, 20> digits{};
  appendScaled(out, {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), magnitude).ptr}, scale);
}

void appendDecimal(Output& out, Bytes unscaled, int scale) {
  const bool negative = !unscaled.empty() && byteAt(unscaled, 0) >= 0x80;
  // Wide columns mostly hold small numbers, whose first bytes only repeat the sign.
  const size_t significant = std::min(unscaled.find_first_not_of(negative ? '\xff' : '\0'), unscaled.size());
  unscaled.remove_prefix(significant > 0 ? significant - 1 : 0);
  if (unscaled.size() <= 8) return appendDecimal(out, loadBigEndian(unscaled), scale);
  const std::vector<uint32_t> limbs = billionsOf(unscaled, negative);
  std::string digits = std::to_string(limbs.back());
  for (size_t i = limbs.size() - 1; i-- > 0;) {
    const std::string limb = std::to_string(limbs[i]);
    digits.append(9 - limb.size(), '0').append(limb);
  }
  if (negative) out.push('-');
  appendScaled(out, digits, scale);
}

}  // namespace floorplan
