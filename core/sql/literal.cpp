#include "sql/literal.h"

#include <algorithm>

#include "base/message.h"
#include "base/text.h"
#include "column/key.h"
#include "column/number_text.h"
#include "column/time_parse.h"
#include "column/time_text.h"
#include "query/duckdb_dialect.h"
#include "sql/cast.h"
#include "sql/number_parse.h"

namespace floorplan::sql {
namespace {

using Placed = std::optional<PlacedLiteral>;
constexpr int64_t kNanosPerSecond = 1'000'000'000;

Syntax number(Bytes text) { return {.form = Syntax::Form::Number, .text = std::string(text)}; }

Syntax string(Bytes text, Bytes qualifier = {}) {
  return {.form = Syntax::Form::String, .text = std::string(text), .qualifier = std::string(qualifier)};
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

/// As in DuckDB, a number in quotes is cast to the column's type, and a bare one is compared exactly.
Placed placeExact(const ValueType& type, Bytes text, bool isQuoted) {
  std::optional<Number> value = Number::parse(text);
  if (!value) return std::nullopt;
  value->exponent += type.scale;
  const bool isRounded = isQuoted && value->exponent < 0;
  if (isRounded) value->roundToWhole();
  return PlacedLiteral{placeNumber(*value, hasNumericKey(type) ? 8 : wideKeySize(type), type.kind != Kind::Unsigned),
                       isRounded ? string(text) : number(text)};
}

/// As in DuckDB, a literal takes a FLOAT column's precision, unless it is a number with an exponent.
Placed placeFloat(const ValueType& type, Bytes text, bool isQuoted) {
  const bool isSingle =
      (type.kind == Kind::Float || type.kind == Kind::Float16) && (isQuoted || text.find_first_of("eE") == Bytes::npos);
  const std::optional<double> value = parseReal(text, isSingle);
  if (!value) return std::nullopt;
  return PlacedLiteral{KeyPlace::at(keyBytes(keyOfDouble(*value))),
                       isQuoted && type.isFloat() ? string(text) : number(text)};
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
Syntax ticksLiteral(const ValueType& type, __int128 nanos) {
  const __int128 bigEndian = std::byteswap(nanos);
  Output text;
  appendDecimal(text, bytesOf(bigEndian), 9 - (3 * static_cast<int>(type.unit)));
  const Bytes digits = text.view();
  const size_t point = digits.find('.');
  return number(digits.find_first_not_of("0.", point) == Bytes::npos ? digits.substr(0, point) : digits);
}

Placed placePeriod(const ValueType& type, Bytes text) {
  const std::optional<int64_t> ordinal = parsePeriod(text, type.frequency);
  return ordinal ? Placed({KeyPlace::at(keyBytes(keyOfSigned(*ordinal))), number(std::to_string(*ordinal))})
                 : std::nullopt;
}

Placed placeTemporal(const ValueType& type, Bytes text, Bytes keyword) {
  if (type.kind == Kind::Period) return placePeriod(type, text);
  if (type.kind == Kind::Time || type.kind == Kind::Duration) {
    const std::optional<__int128> nanos = parseTimeOfDay(text);
    if (!nanos) return std::nullopt;
    return PlacedLiteral{placeNanos(type, *nanos), isReadAsInteger(type) ? ticksLiteral(type, *nanos) : string(text)};
  }
  std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  // As in DuckDB, a date takes no notice of a time, nor most columns without a zone of one, unless the keyword says so.
  const bool isDate = keyword == "date" || (type.kind == Kind::Date && keyword.empty());
  if (isDate) moment->nanosOfDay = 0;
  const bool inNanos = type.kind == Kind::Timestamp && type.unit == TimeUnit::Nanos && keyword.empty();
  const bool isInstant = type.utc || type.kind == Kind::TimeText || keyword == "timestamptz";
  if (isDate || !heedsOffset(isInstant, inNanos)) moment->offsetSeconds = 0;
  const FloorDivision day(moment->nanosOfDay - (moment->offsetSeconds * kNanosPerSecond),
                          kSecondsPerDay * kNanosPerSecond);
  Output spelled;
  appendDate(spelled, moment->days + day.quotient);
  appendTime(spelled += " ", day.remainder, TimeUnit::Nanos);
  const __int128 nanos =
      (static_cast<__int128>(moment->days + day.quotient) * kSecondsPerDay * kNanosPerSecond) + day.remainder;
  if (type.kind == Kind::Date) {
    const std::string key = keyBytes(keyOfSigned(moment->days + day.quotient));
    if (isReadAsInteger(type))
      return PlacedLiteral{day.remainder != 0 ? KeyPlace::justAbove(key) : KeyPlace::at(key),
                           ticksLiteral(type, nanos)};
    if (day.remainder != 0) return PlacedLiteral{KeyPlace::justAbove(key), string(spelled.view(), "timestamp")};
    return PlacedLiteral{KeyPlace::at(key), string(spelled.view().substr(0, spelled.view().find(' ')))};
  }
  if (type.utc) spelled += "+00";
  return PlacedLiteral{placeNanos(type, nanos),
                       isReadAsInteger(type) ? ticksLiteral(type, nanos) : string(spelled.view())};
}

Placed placeInterval(Bytes text) {
  const std::optional<std::array<uint32_t, 3>> parts = parseInterval(text);
  if (!parts) return std::nullopt;
  const auto [months, days, millis] = *parts;
  const std::string amounts =
      std::to_string(months) + " months " + std::to_string(days) + " days " + std::to_string(millis) + " milliseconds";
  return PlacedLiteral{KeyPlace::at(keyBytes(numericKey({.kind = Kind::Interval}, bytesOf(*parts)))),
                       {.form = Syntax::Form::Interval, .operands = {string(amounts)}}};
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

Placed placeBytes(const ValueType& type, const std::string& text) {
  if (type.kind == Kind::Uuid) {
    const std::optional<std::string> bytes = fromHex(text, "-");
    return bytes && bytes->size() == 16 ? Placed({KeyPlace::at(*bytes), string(text)}) : std::nullopt;
  }
  if (type.kind != Kind::Binary) return PlacedLiteral{KeyPlace::at(text), string(text)};
  const std::string bytes = unescaped(text);
  Output hex;
  appendHex(hex, bytes);
  return PlacedLiteral{KeyPlace::at(bytes),
                       {.form = Syntax::Form::Call, .text = "unhex", .operands = {string(hex.view())}}};
}

Placed placeBoolean(Bytes text) {
  const std::optional<bool> flag = parseBoolean(text);
  if (!flag) return std::nullopt;
  return PlacedLiteral{KeyPlace::at(keyBytes(*flag ? 1 : 0)),
                       {.form = Syntax::Form::Boolean, .text = *flag ? "true" : "false"}};
}

Placed place(const ValueType& type, const Syntax& literal) {
  const bool isQuoted = literal.form == Syntax::Form::String;
  const Bytes text = trimmed(literal.text);
  if (type.kind == Kind::Boolean) return placeBoolean(text);
  if (type.isFloat() || type.kind == Kind::NumberText) return placeFloat(type, text, isQuoted);
  if (type.isNumber()) return placeExact(type, text, isQuoted);
  if (!isQuoted && type.kind != Kind::Period) return std::nullopt;
  if (type.kind == Kind::Interval) return placeInterval(text);
  return type.isTemporal() ? placeTemporal(type, text, literal.qualifier) : placeBytes(type, literal.text);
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

std::expected<PlacedLiteral, std::string> placeLiteral(const ValueType& type, const Syntax& literal) {
  if (Placed placed = place(type, literal)) return std::move(*placed);
  return std::unexpected(exampleFor(type));
}

}  // namespace floorplan::sql
