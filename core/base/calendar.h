#pragma once

#include <cstdint>

namespace floorplan {

constexpr int64_t kSecondsPerDay = 86'400;
/// The calendar repeats every 400 years, which takes std::chrono's years beyond its 16 bits.
constexpr int64_t kDaysPer400Years = 146'097;

/// As days since 1970: 15 October 1582, and 1 March of year 0 in the Julian calendar.
constexpr int64_t kFirstGregorianDay = -141'427;
constexpr int64_t kJulianMarchOfYear0 = -719'470;
constexpr int64_t kDaysPerJulianCentury = 36'525;

/// INT96 counts its days as astronomers do.
constexpr int64_t kJulianDayOfEpoch = 2'440'588;

/// Division that rounds down, so that the remainder is never negative.
struct FloorDivision {
  int64_t quotient;
  int64_t remainder;

  FloorDivision(int64_t number, int64_t divisor) : quotient(number / divisor), remainder(number % divisor) {
    if (remainder >= 0) return;
    --quotient;
    remainder += divisor;
  }
};

/// The day of the Gregorian calendar that has the same date as `days` has in the calendar of Spark before 3.0. A leap
/// day that only the Julian calendar has becomes 1 March, as it does in Spark.
inline int64_t rebaseLegacyDays(int64_t days) {
  if (days >= kFirstGregorianDay) return days;
  // The calendars agree in the third century, and part by a day in three centuries of every four.
  const int64_t century = FloorDivision(days - kJulianMarchOfYear0, kDaysPerJulianCentury).quotient;
  return days + 2 - century + FloorDivision(century, 4).quotient;
}

}  // namespace floorplan
