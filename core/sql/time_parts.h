#pragma once

#include "base/civil_date.h"
#include "sql/type.h"

/// The calendar and the clock, over microseconds since 1970.
namespace floorplan::sql {

enum class TimePart : uint8_t {
  Year,
  Quarter,
  Month,
  Week,
  Day,
  Hour,
  Minute,
  Second,
  Millisecond,
  Microsecond,
  // The rest are not units of time.
  DayOfWeek,
  IsoDayOfWeek,
  DayOfYear,
  IsoYear,
  Epoch,
};

/// `day`, `DAYS`, `dow`.
std::optional<TimePart> timePartNamed(Bytes name);

/// The months in a unit of the calendar, else 0.
int64_t monthsIn(TimePart unit);
/// The length of a unit that has a fixed one, else 0.
int64_t microsIn(TimePart unit);

int64_t partOf(TimePart part, int64_t micros);
/// The start of the unit that holds a moment. Weeks start on Monday.
int64_t truncated(TimePart unit, int64_t micros);
/// How many starts of a unit lie between two moments. For weeks, as in DuckDB, the whole weeks between their days.
int64_t unitsBetween(TimePart unit, int64_t from, int64_t to);
/// A day that the new month lacks becomes its last.
int64_t plusMonths(int64_t micros, int64_t months);

/// As C's strftime, with DuckDB's codes. Fails for a code that it does not know.
void appendFormatted(Output& out, int64_t micros, Bytes format);

}  // namespace floorplan::sql
