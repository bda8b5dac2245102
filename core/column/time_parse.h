#pragma once

#include <array>
#include <optional>

#include "base/bytes.h"
#include "format/value_type.h"

namespace floorplan {

/// A date and time as typed. Without a zone it is UTC, or the stored wall clock: never the machine's.
struct Moment {
  int64_t days = 0;
  int64_t nanosOfDay = 0;
  int64_t offsetSeconds = 0;

  /// Since 1970 in UTC, wrapping at 64 bits.
  int64_t micros() const;
};

/// `2024-02-15`, `2024-02-15 08:30`, `2024-02-15T08:30:00.5+01:00`, `+290000-12-30`.
std::optional<Moment> parseMoment(Bytes text);
/// `08:30`, `08:30:00.1234`, or a duration such as `-25:30:00`, in nanoseconds.
std::optional<__int128> parseTimeOfDay(Bytes text);

/// A period as pandas prints it, as its count since 1970.
std::optional<int64_t> parsePeriod(Bytes text, Frequency frequency);
/// `P14M3DT4.5S`, as months, days and milliseconds.
std::optional<std::array<uint32_t, 3>> parseInterval(Bytes text);

}  // namespace floorplan
