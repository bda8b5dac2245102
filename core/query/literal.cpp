#include "query/literal.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/message.h"
#include "base/text.h"
#include "column/key.h"
#include "column/number_text.h"
#include "column/time_parse.h"
#include "column/time_text.h"
#include "query/duckdb_dialect.h"

namespace floorplan {
namespace {

using Bound = std::optional<BoundLiteral>;
constexpr int64_t kNanosPerSecond = 1'000'000'000;

/// digits × 10^exponent
struct Number {
  bool negative = false;
  std::string digits;
  int exponent = 0;
};

std::optional<Number> parseNumber(Bytes text) {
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
  number.digits = text.substr(0, e);
  if (const size_t point = number.digits.find('.'); point != Bytes::npos) {
    number.exponent -= static_cast<int>(number.digits.erase(point, 1).size() - point);
  }
  return !number.digits.empty() && number.digits.find_first_not_of("0123456789") == Bytes::npos ? std::optional(number)
                                                                                                : std::nullopt;
}

/// Multiplies big-endian bytes and adds to them. Returns whether the result still fits.
bool multiplyAdd(std::string& bytes, unsigned factor, unsigned carry) {
  for (size_t i = bytes.size(); i-- > 0; carry >>= 8) bytes[i] = static_cast<char>(carry += byteAt(bytes, i) * factor);
  return carry == 0;
}

/// Where a number falls among integers whose keys are `size` bytes, with the sign bit flipped if they are signed.
KeyPlace placeNumber(const Number& number, size_t size, bool isSigned) {
  KeyPlace beyond = number.negative ? KeyPlace{"", ""} : KeyPlace{};
  const int wholeDigits = static_cast<int>(number.digits.size()) + number.exponent;
  std::string key(size, '\0');
  for (int i = 0; i < wholeDigits; ++i) {
    if (!multiplyAdd(key, 10, std::cmp_less(i, number.digits.size()) ? number.digits[i] - '0' : 0)) return beyond;
  }
  const bool isWhole = number.digits.find_first_not_of('0', std::max(wholeDigits, 0)) == Bytes::npos;
  const bool negative = number.negative && !(isWhole && allZero(key));
  if (negative) {
    // Inverting gives the integer below, and one more the negation.
    for (char& byte : key) byte = static_cast<char>(~byte);
    multiplyAdd(key, 1, isWhole ? 1 : 0);
  }
  if (isSigned ? (byteAt(key, 0) >= 0x80) != negative : negative) return beyond;
  if (isSigned) key[0] = static_cast<char>(key[0] ^ 0x80);
  return isWhole ? KeyPlace::at(key) : KeyPlace::justAbove(key);
}

/// Halves go away from zero.
void roundToWhole(Number& number) {
  const int wholeDigits = static_cast<int>(number.digits.size()) + number.exponent;
  bool carries = wholeDigits >= 0 && number.digits[wholeDigits] >= '5';
  number.digits = "0" + number.digits.substr(0, std::max(wholeDigits, 0));
  number.exponent = 0;
  for (auto digit = number.digits.rbegin(); carries; ++digit) {
    carries = *digit == '9';
    *digit = static_cast<char>(carries ? '0' : *digit + 1);
  }
}

/// As in DuckDB, a number in quotes is cast to the column's type, and a bare one is compared exactly.
Bound bindExact(const ValueType& type, Bytes text, bool isQuoted) {
  std::optional<Number> number = parseNumber(text);
  if (!number) return std::nullopt;
  number->exponent += type.scale;
  const bool isRounded = isQuoted && number->exponent < 0;
  if (isRounded) roundToWhole(*number);
  return BoundLiteral{placeNumber(*number, hasNumericKey(type) ? 8 : wideKeySize(type), type.kind != Kind::Unsigned),
                      isRounded ? quoted(text, '\'') : std::string(text)};
}

/// As in DuckDB, a literal takes a FLOAT column's precision, unless it is a number with an exponent.
Bound bindFloat(const ValueType& type, const std::string& text, bool isQuoted) {
  char* end = nullptr;
  const bool isSingle =
      (type.kind == Kind::Float || type.kind == Kind::Float16) && (isQuoted || text.find_first_of("eE") == Bytes::npos);
  const double value = isSingle ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size() || (std::isfinite(value) && !parseNumber(text)))
    return std::nullopt;
  return BoundLiteral{KeyPlace::at(keyBytes(keyOfDouble(value))),
                      isQuoted && type.isFloat() ? quoted(text, '\'') : text};
}

KeyPlace placeNanos(const ValueType& type, __int128 nanos) {
  const int64_t perTick =
      type.kind == Kind::Int96 || type.kind == Kind::TimeText ? 1000 : kNanosPerSecond / ticksPerSecond(type.unit);
  const auto rest = static_cast<int64_t>(((nanos % perTick) + perTick) % perTick);
  const __int128 ticks = (nanos - rest) / perTick;
  if (ticks != static_cast<int64_t>(ticks)) return ticks < 0 ? KeyPlace{"", ""} : KeyPlace{};
  const std::string key = keyBytes(keyOfSigned(static_cast<int64_t>(ticks)));
  if (type.kind == Kind::Int96)
    return KeyPlace::at(key + std::string(bytesOf(std::byteswap(static_cast<uint16_t>(rest)))));
  return rest == 0 ? KeyPlace::at(key) : KeyPlace::justAbove(key);
}

/// The number of ticks, exactly, for a column that DuckDB reads as integers.
std::string ticksText(const ValueType& type, __int128 nanos) {
  const __int128 bigEndian = std::byteswap(nanos);
  Output text;
  appendDecimal(text, bytesOf(bigEndian), 9 - (3 * static_cast<int>(type.unit)));
  const Bytes digits = text.view();
  const size_t point = digits.find('.');
  return std::string(digits.find_first_not_of("0.", point) == Bytes::npos ? digits.substr(0, point) : digits);
}

Bound bindPeriod(const ValueType& type, Bytes text) {
  const std::optional<int64_t> ordinal = parsePeriod(text, type.frequency);
  return ordinal ? Bound({KeyPlace::at(keyBytes(keyOfSigned(*ordinal))), std::to_string(*ordinal)}) : std::nullopt;
}

Bound bindTemporal(const ValueType& type, Bytes text, Bytes keyword) {
  if (type.kind == Kind::Period) return bindPeriod(type, text);
  if (type.kind == Kind::Time || type.kind == Kind::Duration) {
    const std::optional<__int128> nanos = parseTimeOfDay(text);
    if (!nanos) return std::nullopt;
    return BoundLiteral{placeNanos(type, *nanos), isReadAsInteger(type) ? ticksText(type, *nanos) : quoted(text, '\'')};
  }
  std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  // As in DuckDB, a column without a zone takes no notice of one, nor a date of a time, unless the keyword says so.
  const bool isDate = keyword == "date" || (type.kind == Kind::Date && keyword.empty());
  if (isDate) moment->nanosOfDay = 0;
  if (isDate || (!type.utc && type.kind != Kind::TimeText && keyword != "timestamptz")) moment->offsetSeconds = 0;
  const FloorDivision day(moment->nanosOfDay - (moment->offsetSeconds * kNanosPerSecond),
                          kSecondsPerDay * kNanosPerSecond);
  Output sql;
  appendDate(sql, moment->days + day.quotient);
  appendTime(sql += " ", day.remainder, TimeUnit::Nanos);
  const __int128 nanos =
      (static_cast<__int128>(moment->days + day.quotient) * kSecondsPerDay * kNanosPerSecond) + day.remainder;
  if (type.kind == Kind::Date) {
    const std::string key = keyBytes(keyOfSigned(moment->days + day.quotient));
    if (isReadAsInteger(type))
      return BoundLiteral{day.remainder != 0 ? KeyPlace::justAbove(key) : KeyPlace::at(key), ticksText(type, nanos)};
    if (day.remainder != 0) return BoundLiteral{KeyPlace::justAbove(key), "TIMESTAMP " + quoted(sql.view(), '\'')};
    return BoundLiteral{KeyPlace::at(key), quoted(sql.view().substr(0, sql.view().find(' ')), '\'')};
  }
  if (type.utc) sql += "+00";
  return BoundLiteral{placeNanos(type, nanos),
                      isReadAsInteger(type) ? ticksText(type, nanos) : quoted(sql.view(), '\'')};
}

Bound bindInterval(Bytes text) {
  const std::optional<std::array<uint32_t, 3>> parts = parseInterval(text);
  if (!parts) return std::nullopt;
  const auto [months, days, millis] = *parts;
  const std::string sql = "INTERVAL '" + std::to_string(months) + " months " + std::to_string(days) + " days " +
                          std::to_string(millis) + " milliseconds'";
  return BoundLiteral{KeyPlace::at(keyBytes(numericKey({.kind = Kind::Interval}, bytesOf(*parts)))), sql};
}

/// Binary as a cell shows it, or with DuckDB's escapes among other characters.
std::string unescaped(Bytes text) {
  if (std::optional<std::string> bytes = text.starts_with("\\x") ? fromHex(text, "\\x") : std::nullopt) return *bytes;
  std::string bytes;
  while (!text.empty()) {
    const std::optional<std::string> escaped =
        text.starts_with("\\x") ? fromHex(text.substr(0, 4), "\\x") : std::nullopt;
    bytes += escaped.value_or(std::string(1, text[0]));
    text.remove_prefix(escaped ? 4 : 1);
  }
  return bytes;
}

Bound bindBytes(const ValueType& type, const std::string& text) {
  if (type.kind == Kind::Uuid) {
    const std::optional<std::string> bytes = fromHex(text, "-");
    return bytes && bytes->size() == 16 ? Bound({KeyPlace::at(*bytes), quoted(text, '\'')}) : std::nullopt;
  }
  if (type.kind != Kind::Binary) return BoundLiteral{KeyPlace::at(text), quoted(text, '\'')};
  const std::string bytes = unescaped(text);
  Output hex;
  appendHex(hex, bytes);
  return BoundLiteral{KeyPlace::at(bytes), message("unhex('", hex.view(), "')")};
}

Bound bindBoolean(Bytes text) {
  const std::string word = folded(text);
  const bool isTrue = word == "true" || word == "t" || word == "1";
  if (!isTrue && word != "false" && word != "f" && word != "0") return std::nullopt;
  return BoundLiteral{KeyPlace::at(keyBytes(isTrue ? 1 : 0)), isTrue ? "true" : "false"};
}

Bytes trimmed(Bytes text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

Bound bind(const ValueType& type, const Literal& literal) {
  const bool isQuoted = literal.form == Literal::Form::String;
  const Bytes text = trimmed(literal.text);
  if (type.kind == Kind::Boolean) return bindBoolean(text);
  if (type.isFloat() || type.kind == Kind::NumberText) return bindFloat(type, std::string(text), isQuoted);
  if (type.isNumber()) return bindExact(type, text, isQuoted);
  if (!isQuoted && type.kind != Kind::Period) return std::nullopt;
  if (type.kind == Kind::Interval) return bindInterval(text);
  return type.isTemporal() ? bindTemporal(type, text, literal.keyword) : bindBytes(type, literal.text);
}

const char* exampleFor(const ValueType& type) {
  if (type.isNumber()) return "a number";
  switch (type.kind) {
    case Kind::Boolean: return "true or false";
    case Kind::Date: return "a date in quotes, like '2024-02-15'";
    case Kind::Time: return "a time in quotes, like '08:30:00'";
    case Kind::Duration: return "a duration in quotes, like '25:30:00'";
    case Kind::Period: return "a period in quotes, as it is shown";
    case Kind::TimeText:
    case Kind::Timestamp:
    case Kind::Int96: return "a date or time in quotes, like '2024-02-15 08:30'";
    case Kind::Interval: return "an interval in quotes, as it is shown: 'P1M2DT3.5S'";
    case Kind::Uuid: return "a UUID in quotes";
    default: return "text in single quotes";
  }
}

}  // namespace

std::expected<BoundLiteral, std::string> bindLiteral(const ValueType& type, const Literal& literal) {
  if (Bound bound = bind(type, literal)) return std::move(*bound);
  return std::unexpected(exampleFor(type));
}

std::optional<std::string> storedValueOf(const ValueType& type, Bytes key) {
  if (type.comparesAsBytes()) return std::string(key);
  if (type.needsRebasing()) return std::nullopt;
  if (type.bits == 0 && type.kind != Kind::Double) return std::nullopt;
  uint64_t bits = std::byteswap(load<uint64_t>(key));
  if (type.kind == Kind::Double) {
    // There are two zeros and many NaNs.
    if (bits == keyOfDouble(0) || bits == keyOfDouble(NAN)) return std::nullopt;
    if (bits >> 63 == 0) return std::string(bytesOf(~bits));
  }
  if (type.kind != Kind::Unsigned) bits ^= uint64_t{1} << 63;
  return std::string(bytesOf(bits).substr(0, type.width));
}

}  // namespace floorplan
