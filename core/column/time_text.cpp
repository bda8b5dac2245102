#include "column/time_text.h"

#include <chrono>

#include "base/text.h"

namespace floorplan {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

void appendPadded(Output& out, uint32_t number, int digits) {
  for (char* at = out.extend(digits) + digits; digits-- > 0; number /= 10)
    *--at = static_cast<char>('0' + (number % 10));
}

void appendAfter(Output& out, char separator, uint32_t twoDigits) {
  char* at = out.extend(3);
  at[0] = separator;
  at[1] = static_cast<char>('0' + (twoDigits / 10));
  at[2] = static_cast<char>('0' + (twoDigits % 10));
}

/// At least `digits` digits, and more if the number has them.
void appendAtLeast(Output& out, uint64_t number, int digits) {
  uint64_t limit = 1;
  for (int i = 0; i < digits; ++i) limit *= 10;
  number < limit ? appendPadded(out, static_cast<uint32_t>(number), digits) : appendInteger(out, number);
}

void appendFraction(Output& out, uint32_t nanos) {
  if (nanos == 0) return;
  int digits = 9;
  for (; nanos % 10 == 0; nanos /= 10) --digits;
  out.push('.');
  appendPadded(out, nanos, digits);
}

void appendClock(Output& out, uint64_t seconds, int64_t nanos) {
  const auto withinHour = static_cast<uint32_t>(seconds % 3600);
  appendAtLeast(out, seconds / 3600, 2);
  appendAfter(out, ':', withinHour / 60);
  appendAfter(out, ':', withinHour % 60);
  appendFraction(out, static_cast<uint32_t>(nanos));
}

void appendInstant(Output& out, int64_t seconds, int64_t nanos) {
  const FloorDivision day(seconds, kSecondsPerDay);
  // Neighbouring rows mostly share their day.
  static thread_local int64_t lastDay = 0;
  static thread_local Output lastDate;
  if (lastDate.empty() || lastDay != day.quotient) {
    lastDate.clear();
    appendDate(lastDate, lastDay = day.quotient);
    lastDate.push(' ');
  }
  out += lastDate.view();
  appendClock(out, day.remainder, nanos);
}

void appendYear(Output& out, int64_t year) {
  const bool isOrdinary = year >= 0 && year <= 9999;
  if (!isOrdinary) out.push(year < 0 ? '-' : '+');
  appendAtLeast(out, std::abs(year), isOrdinary ? 4 : 6);
}

/// The sum wraps, as Spark's does at the ends of the range.
int64_t rebaseLegacyTicks(int64_t ticks, int64_t ticksPerDay) {
  const int64_t days = FloorDivision(ticks, ticksPerDay).quotient;
  return static_cast<int64_t>(static_cast<uint64_t>(ticks) +
                              static_cast<uint64_t>((rebaseLegacyDays(days) - days) * ticksPerDay));
}

}  // namespace

int64_t loadTicks(const ValueType& type, Bytes value) {
  const int64_t stored = loadInteger(value);
  if (!type.needsRebasing()) return stored;
  if (type.kind != Kind::Date) return rebaseLegacyTicks(stored, kSecondsPerDay * ticksPerSecond(type.unit));
  return type.width == 8 ? FloorDivision(stored, kSecondsPerDay * 1000).quotient : rebaseLegacyDays(stored);
}

Int96Time::Int96Time(const ValueType& type, Bytes stored) {
  const FloorDivision ofDay(load<int64_t>(stored), 1000);
  const auto days = static_cast<uint64_t>(load<int32_t>(stored.substr(8)) - kJulianDayOfEpoch);
  micros = static_cast<int64_t>((days * kSecondsPerDay * 1'000'000) + static_cast<uint64_t>(ofDay.quotient));
  nanos = ofDay.remainder;
  if (type.hasLegacyCalendar) micros = rebaseLegacyTicks(micros, kSecondsPerDay * 1'000'000);
}

void appendDate(Output& out, int64_t days) {
  const FloorDivision cycle(days, kDaysPer400Years);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(cycle.remainder))};
  appendYear(out, static_cast<int>(date.year()) + (cycle.quotient * 400));
  appendAfter(out, '-', static_cast<unsigned>(date.month()));
  appendAfter(out, '-', static_cast<unsigned>(date.day()));
}

void appendTime(Output& out, int64_t ticks, TimeUnit unit) {
  if (ticks < 0) out.push('-');
  const uint64_t magnitude = ticks < 0 ? 0 - static_cast<uint64_t>(ticks) : static_cast<uint64_t>(ticks);
  const int64_t perSecond = ticksPerSecond(unit);
  appendClock(out, magnitude / perSecond, static_cast<int64_t>(magnitude % perSecond) * (kNanosPerSecond / perSecond));
}

void appendTimestamp(Output& out, int64_t ticks, TimeUnit unit, bool utc) {
  const int64_t perSecond = ticksPerSecond(unit);
  const FloorDivision second(ticks, perSecond);
  appendInstant(out, second.quotient, second.remainder * (kNanosPerSecond / perSecond));
  if (utc) out.push('Z');
}

void appendTimestamp(Output& out, Int96Time time) {
  const FloorDivision second(time.micros, 1'000'000);
  appendInstant(out, second.quotient, (second.remainder * 1000) + time.nanos);
}

void appendPeriod(Output& out, int64_t ordinal, Frequency frequency) {
  using enum Frequency;
  // No calendar reaches so far, and the sums below must not overflow.
  if (ordinal < -(int64_t{1} << 50) || ordinal > int64_t{1} << 50) return appendInteger(out, ordinal);
  if (frequency == Day) return appendDate(out, ordinal);
  if (frequency == Second) return appendInstant(out, ordinal, 0);
  if (frequency == Hour || frequency == Minute) {
    appendInstant(out, ordinal * (frequency == Hour ? 3600 : 60), 0);
    return out.resize(out.size() - Bytes(":00").size());
  }
  const FloorDivision year(ordinal, frequency == Month ? 12 : frequency == Quarter ? 4 : 1);
  appendYear(out, 1970 + year.quotient);
  if (frequency == Month) appendAfter(out, '-', static_cast<uint32_t>(year.remainder + 1));
  if (frequency == Quarter) appendInteger(out += "Q", year.remainder + 1);
}

void appendInterval(Output& out, Bytes stored) {
  const auto millis = load<uint32_t>(stored.substr(8));
  out.push('P');
  appendInteger(out, load<uint32_t>(stored));
  out.push('M');
  appendInteger(out, load<uint32_t>(stored.substr(4)));
  out += "DT";
  appendInteger(out, millis / 1000);
  appendFraction(out, millis % 1000 * 1'000'000);
  out.push('S');
}

}  // namespace floorplan
