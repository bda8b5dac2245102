#pragma once

#include "base/buffer.h"
#include "base/calendar.h"
#include "format/value_type.h"

namespace floorplan {

/// An INT96 as Spark reads it, in microseconds that wrap at 64 bits, with the nanoseconds that are left.
struct Int96Time {
  int64_t micros;
  int64_t nanos;

  Int96Time(const ValueType& type, Bytes stored);
};

/// An INT32 or INT64, sign-extended.
inline int64_t loadInteger(Bytes value) { return value.size() == 4 ? load<int32_t>(value) : load<int64_t>(value); }

/// The integer that a value means: for a date its days, and for a timestamp its ticks, in the Gregorian calendar.
int64_t loadTicks(const ValueType& type, Bytes value);

void appendDate(Output& out, int64_t days);
void appendTime(Output& out, int64_t ticks, TimeUnit unit);
void appendTimestamp(Output& out, int64_t ticks, TimeUnit unit, bool utc);
void appendTimestamp(Output& out, Int96Time time);
void appendPeriod(Output& out, int64_t ordinal, Frequency frequency);
/// From the twelve bytes of an INTERVAL.
void appendInterval(Output& out, Bytes stored);

}  // namespace floorplan
