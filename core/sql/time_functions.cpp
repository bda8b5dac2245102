#include "base/text.h"
#include "sql/cast.h"
#include "sql/functions.h"
#include "sql/time_parts.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

/// The part that the first argument names, up to `last`.
TimePart partNamedFirst(const Invocation& call, TimePart last) {
  const Bytes name = constantOf<Bytes>(call.constant(0));
  const std::optional<TimePart> part = timePartNamed(name);
  if (part && *part <= last) return *part;
  failAt(call.arguments[0]->place,
         message(call.name, " takes year, quarter, month, week, day, hour, minute, second, millisecond",
                 last == TimePart::Epoch ? ", microsecond, dow, isodow, doy, isoyear or epoch" : " or microsecond",
                 ". For others, use DuckDB."));
}

/// Makes microseconds of the last argument. A time of day or a duration has no calendar.
void passTime(Invocation& call, bool takesTime, bool takesDuration) {
  ExpressionPtr& value = call.arguments.back();
  const Id id = value->type.id;
  const bool isOpen = id == Id::Null || id == Id::Variant || value->literal == Syntax::Form::String;
  if ((id == Id::Time && takesTime) || (id == Id::Duration && takesDuration))
    value = cast(value, {id});
  else if (value->type.isMoment() || isOpen)
    value = cast(value, Type::timestamp());
  else
    call.reject(call.arguments.size() - 1,
                id == Id::Duration ? "a date or a timestamp (epoch gives the seconds of an interval)" : "TIMESTAMP");
}

ExpressionPtr bindPart(Invocation& call, TimePart part) {
  const bool isEpoch = part == TimePart::Epoch;
  passTime(call, isEpoch || (part >= TimePart::Hour && part <= TimePart::Microsecond), isEpoch);
  if (isEpoch)
    return call.give(kDouble, rowwise([](int64_t micros) { return static_cast<double>(micros) / kMicrosPerSecond; }));
  return call.give(kBigint, rowwise([part](int64_t micros) { return partOf(part, micros); }));
}

ExpressionPtr bindNamedPart(Invocation& call) { return bindPart(call, *timePartNamed(call.name)); }

ExpressionPtr bindDatePart(Invocation& call) {
  const TimePart part = partNamedFirst(call, TimePart::Epoch);
  const std::string name = folded(constantOf<Bytes>(*call.arguments[0]));
  Invocation direct{name, call.place, {call.arguments[1]}};
  return bindPart(direct, part);
}

ExpressionPtr bindTruncation(Invocation& call) {
  const TimePart unit = partNamedFirst(call, TimePart::Microsecond);
  return call.give(call.type(1), rowwise([unit](Bytes, int64_t micros) { return truncated(unit, micros); }));
}

ExpressionPtr bindDifference(Invocation& call) {
  const TimePart unit = partNamedFirst(call, TimePart::Microsecond);
  return call.give(kBigint, rowwise([unit](Bytes, int64_t from, int64_t to) { return unitsBetween(unit, from, to); }));
}

/// As in DuckDB, the format may come first.
ExpressionPtr bindFormat(Invocation& call) {
  if (call.type(1).isMoment()) std::swap(call.arguments[0], call.arguments[1]);
  const ExpressionPtr format = call.arguments[1];
  if (format->type.id != Id::Text) call.reject(1, "VARCHAR");
  call.arguments.pop_back();
  passTime(call, false, false);
  call.arguments.push_back(cast(format, kText));
  return call.give(kText,
                   rowwise([](Output& out, int64_t micros, Bytes codes) { appendFormatted(out, micros, codes); }));
}

ExpressionPtr bindEpochMillis(Invocation& call) {
  if (call.type().id != Id::Integer) {
    passTime(call, true, true);
    return call.give(kBigint, rowwise([](int64_t micros) { return micros / 1000; }));
  }
  call.arguments[0] = cast(call.arguments[0], kBigint);
  return call.give(Type::timestamp(), rowwise([](int64_t millis) {
                     if (millis > INT64_MAX / 1000 || millis < INT64_MIN / 1000) failOverflow(Type::timestamp());
                     return millis * 1000;
                   }));
}

ExpressionPtr bindToTimestamp(Invocation& call) {
  return call.give(Type::timestamp(true), rowwise([](double seconds) {
                     const double micros = std::nearbyint(seconds * kMicrosPerSecond);
                     if (!(std::abs(micros) < 0x1p63)) failOverflow(Type::timestamp(true));
                     return static_cast<int64_t>(micros);
                   }));
}

}  // namespace

Functions timeFunctions() {
  static constexpr Function kFunctions[] = {
      {"year", "value", "the year of a date or timestamp", bindNamedPart},
      {"quarter", "value", "from 1 to 4", bindNamedPart},
      {"month", "value", "from 1 to 12", bindNamedPart},
      {"week", "value", "the ISO week, from 1 to 53", bindNamedPart},
      {"day", "value", "the day of the month", bindNamedPart},
      {"dayofweek", "value", "from 0 for Sunday to 6", bindNamedPart},
      {"hour", "value", "from 0 to 23", bindNamedPart},
      {"minute", "value", "from 0 to 59", bindNamedPart},
      {"second", "value", "from 0 to 59", bindNamedPart},
      {"date_part", "text, value", "a part by its name; also written extract(part FROM value)", bindDatePart},
      {"date_trunc", "text, timestamp", "the start of the year, month, week, day or other unit", bindTruncation},
      {"date_diff", "text, timestamp, timestamp", "how many starts of a unit lie from the first to the second",
       bindDifference},
      {"strftime", "value, value", "a date or timestamp as text, in a format such as '%Y-%m'", bindFormat},
      {"epoch", "value", "seconds since 1970, or the seconds in an interval", bindNamedPart},
      {"epoch_ms", "value", "milliseconds since 1970, or the timestamp of so many", bindEpochMillis},
      {"to_timestamp", "double", "the timestamp of so many seconds since 1970", bindToTimestamp},
  };
  return kFunctions;
}

}  // namespace floorplan::sql
