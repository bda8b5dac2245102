#include "query/bin_scale.h"

#include "base/civil_date.h"

namespace floorplan {
namespace {

/// From level 0. The levels below are tenths, hundredths and so on of a second.
constexpr double kSeconds[] = {1, 5, 15, 60, 300, 900, 3'600, 10'800, 21'600, 86'400};
constexpr int kDayLevel = std::size(kSeconds) - 1;

/// 1, 5, 10, 50, 100 and so on.
double roundCount(int step) {
  const int tens = step / 2;
  return std::pow(10.0, tens) * (step % 2 == 0 ? 1 : 5);
}

double ticksPerDayOf(const ValueType& type) {
  if (!type.isTemporal() || type.kind == Kind::Period) return 0;
  if (type.kind == Kind::Date) return 1;
  const bool inMicros = type.kind == Kind::Int96 || type.kind == Kind::TimeText;
  return static_cast<double>(kSecondsPerDay * ticksPerSecond(inMicros ? TimeUnit::Micros : type.unit));
}

}  // namespace

BinScale::BinScale(const ValueType& type)
    : ticksPerDay_(ticksPerDayOf(type)), hasCalendar_(type.kind != Kind::Time && type.kind != Kind::Duration) {
  constexpr int kFinestPower = -1000;
  if (ticksPerDay_ > 0)
    setLevel(type.kind == Kind::Date ? kDayLevel
                                     : -static_cast<int>(std::lround(std::log10(ticksPerDay_ / kSecondsPerDay))));
  else if (type.isFloat() || type.kind == Kind::NumberText)
    setLevel(kFinestPower);
  else
    setLevel(std::max(static_cast<int>(std::ceil(-type.scale * std::log2(10.0))), kFinestPower));
}

void BinScale::setLevel(int level) {
  level_ = level;
  const int aboveDays = level - kDayLevel;
  if (ticksPerDay_ == 0)
    width_ = std::ldexp(1.0, level);
  else if (aboveDays <= 0)
    width_ = std::round((level < 0 ? std::pow(10.0, level) : kSeconds[level]) * ticksPerDay_ / kSecondsPerDay);
  else if (!hasCalendar_)
    width_ = ticksPerDay_ * roundCount(aboveDays);
  else
    months_ = aboveDays == 1 ? 1 : aboveDays == 2 ? 3 : 12 * roundCount(aboveDays - 3);
}

/// Weeks do not make up months, so days are kept until there are enough months to show a shape.
int BinScale::mostBins() const { return ticksPerDay_ == 0 ? 48 : level_ == kDayLevel ? 124 : 62; }

double BinScale::indexOfMonths(double ticks) const {
  const double day = std::floor(ticks / ticksPerDay_);
  if (day != lastDay_) lastMonth_ = static_cast<double>(CivilDate::of(static_cast<int64_t>(lastDay_ = day)).months());
  return std::floor(lastMonth_ / months_);
}

}  // namespace floorplan
