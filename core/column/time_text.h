#pragma once

#include "base/buffer.h"
#include "format/value_type.h"

namespace floorplan {

constexpr int64_t kSecondsPerDay = 86'400;
/// The calendar repeats every 400 years, which takes std::chrono's years beyond its 16 bits.
constexpr int64_t kDaysPer400Years = 146'097;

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

/// An INT96 as Spark reads it, in microseconds that wrap at 64 bits, with the nanoseconds that are left.
struct Int96Time {
  int64_t micros;
  int64_t nanos;

  explicit Int96Time(Bytes stored);
};

void appendDate(Output& out, int64_t days);
void appendTime(Output& out, int64_t ticks, TimeUnit unit);
void appendTimestamp(Output& out, int64_t ticks, TimeUnit unit, bool utc);
void appendTimestamp(Output& out, Int96Time time);
/// From the twelve bytes of an INTERVAL.
void appendInterval(Output& out, Bytes stored);

}  // namespace floorplan
