#include "sql/number_parse.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace floorplan::sql {
namespace {

/// An underscore may stand between two digits.
std::string withoutSeparators(Bytes text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_' || i == 0 || i + 1 == text.size() || !isDigit(text[i - 1]) || !isDigit(text[i + 1]))
      plain += text[i];
  }
  return plain;
}

}  // namespace

std::optional<Number> Number::parse(Bytes text) {
  Number number{.negative = text.starts_with('-')};
  if (number.negative || text.starts_with('+')) text.remove_prefix(1);
  const size_t e = std::min(text.find_first_of("eE"), text.size());
  if (e < text.size()) {
    const Bytes power = text.substr(e + (text.substr(e + 1).starts_with('+') ? 2 : 1));
    int16_t exponent = 0;
    const auto [end, error] = std::from_chars(power.data(), power.data() + power.size(), exponent);
    if (error != std::errc() || end != power.data() + power.size()) return std::nullopt;
    number.exponent = exponent;
  }
  number.digits = withoutSeparators(text.substr(0, e));
  if (const size_t point = number.digits.find('.'); point != Bytes::npos) {
    number.digits.erase(point, 1);
    number.exponent -= static_cast<int>(number.digits.size() - point);
  }
  if (number.digits.empty() || !std::ranges::all_of(number.digits, isDigit)) return std::nullopt;
  return number;
}

void Number::roundToWhole() {
  if (exponent >= 0) return;
  const int wholeDigits = static_cast<int>(digits.size()) + exponent;
  bool carries = wholeDigits >= 0 && digits[wholeDigits] >= '5';
  digits = "0" + digits.substr(0, std::max(wholeDigits, 0));
  exponent = 0;
  for (auto digit = digits.rbegin(); carries; ++digit) {
    carries = *digit == '9';
    *digit = static_cast<char>(carries ? '0' : *digit + 1);
  }
}

std::optional<__int128> Number::scaled(int scale) const {
  Number whole = *this;
  whole.exponent += scale;
  whole.roundToWhole();
  __int128 value = 0;
  for (size_t i = 0; i < whole.digits.size() + whole.exponent; ++i) {
    const int digit = i < whole.digits.size() ? whole.digits[i] - '0' : 0;
    if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, negative ? -digit : digit, &value))
      return std::nullopt;
  }
  return value;
}

std::optional<double> parseReal(Bytes text, bool isSingle) {
  const std::string plain = withoutSeparators(text);
  char* end = nullptr;
  const double value = isSingle ? std::strtof(plain.c_str(), &end) : std::strtod(plain.c_str(), &end);
  const bool isWhole = !plain.empty() && end == plain.c_str() + plain.size();
  return isWhole && (!std::isfinite(value) || Number::parse(text)) ? std::optional(value) : std::nullopt;
}

std::optional<bool> parseBoolean(Bytes text) {
  static constexpr Bytes kTrue[] = {"true", "t", "yes", "y", "1"};
  static constexpr Bytes kFalse[] = {"false", "f", "no", "n", "0"};
  const std::string word = folded(text);
  if (std::ranges::contains(kTrue, word)) return true;
  return std::ranges::contains(kFalse, word) ? std::optional(false) : std::nullopt;
}

Bytes trimmed(Bytes text) {
  constexpr Bytes kSpaces = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

}  // namespace floorplan::sql
