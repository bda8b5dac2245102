#include "column/time_parse.h"

#include <chrono>

#include "base/text.h"
#include "column/time_text.h"

namespace floorplan {
namespace {

class Scanner {
 public:
  explicit Scanner(Bytes text) : rest_(text) {}

  bool succeeded() const { return isValid_ && rest_.empty(); }
  bool atEnd() const { return rest_.empty(); }
  void require(bool condition) { isValid_ &= condition; }

  bool take(Bytes anyOf) {
    if (rest_.empty() || !anyOf.contains(rest_[0])) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int64_t number(size_t fewest, size_t most, int64_t greatest) {
    int64_t value = 0;
    size_t digits = 0;
    for (; digits < most && nextIsDigit(); ++digits) value = (value * 10) + takeDigit();
    require(digits >= fewest && value <= greatest);
    return value;
  }

  int64_t year() {
    const bool negative = take("-");
    if (!negative) take("+");
    const int64_t year = number(4, 9, INT32_MAX);
    return negative ? -year : year;
  }

  int64_t days() {
    const FloorDivision cycle(year(), 400);
    require(take("-/"));
    const auto month = static_cast<unsigned>(number(1, 2, 12));
    require(take("-/"));
    const auto day = static_cast<unsigned>(number(1, 2, 31));
    const auto date =
        std::chrono::year(static_cast<int>(cycle.remainder)) / std::chrono::month(month) / std::chrono::day(day);
    require(date.ok());
    return date.ok() ? std::chrono::sys_days(date).time_since_epoch().count() + (cycle.quotient * kDaysPer400Years) : 0;
  }

  int64_t fraction() {
    int64_t nanos = 0;
    if (!take(".")) return nanos;
    for (int64_t place = std::nano::den / 10; nextIsDigit(); place /= 10) nanos += takeDigit() * place;
    return nanos;
  }

  __int128 nanos(int64_t mostHours) {
    __int128 seconds = static_cast<__int128>(number(1, 16, mostHours)) * 3600;
    require(take(":"));
    seconds += static_cast<__int128>(number(2, 2, 59)) * 60;
    if (take(":")) seconds += number(2, 2, 59);
    return (seconds * std::nano::den) + fraction();
  }

  int64_t offset() {
    take(" ");
    if (rest_ == "UTC") rest_ = {};
    if (atEnd() || take("Zz")) return 0;
    const bool negative = take("-");
    require(negative || take("+"));
    int64_t seconds = number(2, 2, 23) * 3600;
    if (take(":") || !atEnd()) seconds += number(2, 2, 59) * 60;
    return negative ? -seconds : seconds;
  }

 private:
  bool nextIsDigit() const { return !rest_.empty() && isDigit(rest_[0]); }
  int takeDigit() { return std::exchange(rest_, rest_.substr(1))[0] - '0'; }

  Bytes rest_;
  bool isValid_ = true;
};

}  // namespace

std::optional<Moment> parseMoment(Bytes text) {
  Scanner scanner(text);
  Moment moment{.days = scanner.days()};
  if (scanner.take(" Tt")) {
    moment.nanosOfDay = static_cast<int64_t>(scanner.nanos(24));
    scanner.require(moment.nanosOfDay <= kSecondsPerDay * std::nano::den);
    moment.offsetSeconds = scanner.offset();
  }
  return scanner.succeeded() ? std::optional(moment) : std::nullopt;
}

int64_t Moment::micros() const {
  const __int128 seconds = (static_cast<__int128>(days) * kSecondsPerDay) - offsetSeconds;
  return static_cast<int64_t>((seconds * 1'000'000) + (nanosOfDay / 1000));
}

std::optional<int64_t> parsePeriod(Bytes text, Frequency frequency) {
  using enum Frequency;
  if (frequency == Year || frequency == Quarter || frequency == Month) {
    Scanner scanner(text);
    const int64_t perYear = frequency == Month ? 12 : frequency == Quarter ? 4 : 1;
    const int64_t years = scanner.year() - 1970;
    if (perYear > 1) scanner.require(scanner.take(frequency == Month ? "-" : "Qq"));
    const int64_t part = perYear > 1 ? scanner.number(1, 2, perYear) : 1;
    return scanner.succeeded() && part > 0 ? std::optional((years * perYear) + part - 1) : std::nullopt;
  }
  const std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  const int64_t seconds = frequency == Day ? kSecondsPerDay : frequency == Hour ? 3600 : frequency == Minute ? 60 : 1;
  return (moment->days * (kSecondsPerDay / seconds)) + (moment->nanosOfDay / std::nano::den / seconds);
}

std::optional<__int128> parseTimeOfDay(Bytes text) {
  Scanner scanner(text);
  const int sign = scanner.take("-") ? -1 : 1;
  const __int128 nanos = sign * scanner.nanos(INT64_MAX);
  return scanner.succeeded() ? std::optional(nanos) : std::nullopt;
}

std::optional<std::array<uint32_t, 3>> parseInterval(Bytes text) {
  Scanner scanner(text);
  const auto after = [&](Bytes letter) {
    scanner.require(scanner.take(letter));
    return scanner.number(1, 10, UINT32_MAX);
  };
  const int64_t months = after("P");
  const int64_t days = after("M");
  scanner.require(scanner.take("D"));
  const int64_t seconds = after("T");
  const int64_t nanos = scanner.fraction();
  const int64_t millis = (seconds * 1000) + (nanos / 1'000'000);
  scanner.require(scanner.take("S") && millis <= UINT32_MAX && nanos % 1'000'000 == 0);
  if (!scanner.succeeded()) return std::nullopt;
  return std::array{static_cast<uint32_t>(months), static_cast<uint32_t>(days), static_cast<uint32_t>(millis)};
}

}  // namespace floorplan
