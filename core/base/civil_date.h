#pragma once

#include <chrono>

#include "base/calendar.h"

namespace floorplan {

/// A day of the Gregorian calendar, in any year.
struct CivilDate {
  int64_t year = 1970;
  unsigned month = 1;
  unsigned day = 1;

  /// From days since 1970.
  static CivilDate of(int64_t days) {
    const FloorDivision cycle(days, kDaysPer400Years);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(cycle.remainder))};
    return {static_cast<int>(date.year()) + (cycle.quotient * 400), static_cast<unsigned>(date.month()),
            static_cast<unsigned>(date.day())};
  }

  /// The first of a month, counted from January of year 0.
  static CivilDate ofMonth(int64_t months) {
    const FloorDivision year(months, 12);
    return {year.quotient, static_cast<unsigned>(year.remainder) + 1};
  }

  int64_t months() const { return (year * 12) + month - 1; }

  /// Since 1970.
  int64_t days() const {
    const FloorDivision cycle(year, 400);
    const auto date =
        std::chrono::year(static_cast<int>(cycle.remainder)) / std::chrono::month(month) / std::chrono::day(day);
    return std::chrono::sys_days(date).time_since_epoch().count() + (cycle.quotient * kDaysPer400Years);
  }
};

}  // namespace floorplan
