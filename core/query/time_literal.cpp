#include "query/time_literal.h"

#include <chrono>

#include "base/text.h"
#include "column/time_text.h"

namespace floorplan {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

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

  int64_t days() {
    const bool negative = take("-");
    if (!negative) take("+");
    const int64_t year = number(4, 9, INT32_MAX);
    const FloorDivision cycle(negative ? -year : year, 400);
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
    for (int64_t place = kNanosPerSecond / 10; nextIsDigit(); place /= 10) nanos += takeDigit() * place;
    return nanos;
  }

  int64_t nanos(int64_t mostHours) {
    int64_t seconds = number(1, 6, mostHours) * 3600;
    require(take(":"));
    seconds += number(2, 2, 59) * 60;
    if (take(":")) seconds += number(2, 2, 59);
    return (seconds * kNanosPerSecond) + fraction();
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
    moment.nanosOfDay = scanner.nanos(24);
    scanner.require(moment.nanosOfDay <= kSecondsPerDay * kNanosPerSecond);
    moment.offsetSeconds = scanner.offset();
  }
  return scanner.succeeded() ? std::optional(moment) : std::nullopt;
}

std::optional<int64_t> parseTimeOfDay(Bytes text) {
  Scanner scanner(text);
  // Some writers keep durations in TIME columns.
  const int sign = scanner.take("-") ? -1 : 1;
  const int64_t nanos = sign * scanner.nanos(999'999);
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
