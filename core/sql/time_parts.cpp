#include "sql/time_parts.h"

#include "base/text.h"
#include "sql/kernel.h"

namespace floorplan::sql {
namespace {

using enum TimePart;

constexpr Bytes kDayNames[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
constexpr Bytes kMonthNames[] = {"January", "February", "March",     "April",   "May",      "June",
                                 "July",    "August",   "September", "October", "November", "December"};

int64_t dayOf(int64_t micros) { return FloorDivision(micros, kMicrosPerDay).quotient; }
int64_t daysSinceMonday(int64_t day) { return FloorDivision(day + 3, 7).remainder; }
int64_t dayOfYear(int64_t day) { return day - CivilDate{CivilDate::of(day).year}.days() + 1; }
/// A week belongs to the year of its Thursday.
int64_t thursdayOf(int64_t day) { return day - daysSinceMonday(day) + 3; }

int64_t momentOf(int64_t day, int64_t microsOfDay = 0) {
  int64_t micros = 0;
  if (__builtin_mul_overflow(day, kMicrosPerDay, &micros) || __builtin_add_overflow(micros, microsOfDay, &micros))
    failOverflow(Type::timestamp());
  return micros;
}

struct Padded {
  int64_t number;
  size_t digits;
};

std::optional<Padded> numberFor(char code, int64_t micros) {
  const auto part = [&](TimePart which) { return partOf(which, micros); };
  const int64_t fraction = part(Microsecond) % kMicrosPerSecond;
  switch (code) {
    case 'Y': return Padded{part(Year), 4};
    case 'G': return Padded{part(IsoYear), 4};
    case 'y': return Padded{std::abs(part(Year)) % 100, 2};
    case 'm': return Padded{part(Month), 2};
    case 'd': return Padded{part(Day), 2};
    case 'j': return Padded{part(DayOfYear), 3};
    case 'H': return Padded{part(Hour), 2};
    case 'I': return Padded{((part(Hour) + 11) % 12) + 1, 2};
    case 'M': return Padded{part(Minute), 2};
    case 'S': return Padded{part(Second), 2};
    case 'f': return Padded{fraction, 6};
    case 'g': return Padded{fraction / 1000, 3};
    case 'w': return Padded{part(DayOfWeek), 1};
    case 'u': return Padded{part(IsoDayOfWeek), 1};
    case 'V': return Padded{part(Week), 2};
    case 'U': return Padded{(part(DayOfYear) + 6 - part(DayOfWeek)) / 7, 2};
    case 'W': return Padded{(part(DayOfYear) + 7 - part(IsoDayOfWeek)) / 7, 2};
    default: return std::nullopt;
  }
}

void appendWords(Output& out, char code, int64_t micros) {
  switch (code) {
    case '%': return out.push('%');
    case 'a':
    case 'A': return out.append(kDayNames[partOf(DayOfWeek, micros)].substr(0, code == 'a' ? 3 : Bytes::npos));
    case 'b':
    case 'h':
    case 'B': return out.append(kMonthNames[partOf(Month, micros) - 1].substr(0, code == 'B' ? Bytes::npos : 3));
    case 'p': return out.append(Bytes(partOf(Hour, micros) < 12 ? "AM" : "PM"));
    case 'z': return out.append(Bytes("+00"));
    case 'c': return appendFormatted(out, micros, "%x %X");
    case 'x': return appendFormatted(out, micros, "%Y-%m-%d");
    case 'T':
    case 'X': return appendFormatted(out, micros, "%H:%M:%S");
    default:
      fail(Cause::BadQuery, "strftime has no code %", binaryText(Bytes(&code, 1)),
           " here. Some that it has: %Y %m %d %H %M %S %f %a %b %j.");
  }
}

}  // namespace

std::optional<TimePart> timePartNamed(Bytes name) {
  static constexpr std::pair<Bytes, TimePart> kNames[] = {{"year", Year},
                                                          {"quarter", Quarter},
                                                          {"month", Month},
                                                          {"week", Week},
                                                          {"day", Day},
                                                          {"hour", Hour},
                                                          {"minute", Minute},
                                                          {"second", Second},
                                                          {"millisecond", Millisecond},
                                                          {"ms", Millisecond},
                                                          {"microsecond", Microsecond},
                                                          {"us", Microsecond},
                                                          {"min", Minute},
                                                          {"sec", Second},
                                                          {"dayofmonth", Day},
                                                          {"dow", DayOfWeek},
                                                          {"dayofweek", DayOfWeek},
                                                          {"weekday", DayOfWeek},
                                                          {"isodow", IsoDayOfWeek},
                                                          {"doy", DayOfYear},
                                                          {"dayofyear", DayOfYear},
                                                          {"isoyear", IsoYear},
                                                          {"epoch", Epoch}};
  const std::string wanted = folded(name);
  for (const auto& [known, part] : kNames) {
    if (wanted == known || wanted == message(known, "s")) return part;
  }
  return std::nullopt;
}

int64_t monthsIn(TimePart unit) { return unit == Year ? 12 : unit == Quarter ? 3 : unit == Month ? 1 : 0; }

int64_t microsIn(TimePart unit) {
  switch (unit) {
    case Week: return 7 * kMicrosPerDay;
    case Day: return kMicrosPerDay;
    case Hour: return 3600 * kMicrosPerSecond;
    case Minute: return 60 * kMicrosPerSecond;
    case Second: return kMicrosPerSecond;
    case Millisecond: return 1000;
    case Microsecond: return 1;
    default: return 0;
  }
}

int64_t partOf(TimePart part, int64_t micros) {
  const auto [day, time] = FloorDivision(micros, kMicrosPerDay);
  switch (part) {
    case Year: return CivilDate::of(day).year;
    case Quarter: return (CivilDate::of(day).month + 2) / 3;
    case Month: return CivilDate::of(day).month;
    case Week: return (dayOfYear(thursdayOf(day)) + 6) / 7;
    case Day: return CivilDate::of(day).day;
    case Hour: return time / microsIn(Hour);
    case Minute: return time / microsIn(Minute) % 60;
    case Second:
    case Millisecond:
    case Microsecond: return time % microsIn(Minute) / microsIn(part);
    case DayOfWeek: return (daysSinceMonday(day) + 1) % 7;
    case IsoDayOfWeek: return daysSinceMonday(day) + 1;
    case DayOfYear: return dayOfYear(day);
    case IsoYear: return CivilDate::of(thursdayOf(day)).year;
    case Epoch: break;
  }
  return FloorDivision(micros, kMicrosPerSecond).quotient;
}

int64_t truncated(TimePart unit, int64_t micros) {
  const auto [day, time] = FloorDivision(micros, kMicrosPerDay);
  if (unit == Week) return momentOf(day - daysSinceMonday(day));
  if (monthsIn(unit) == 0) return momentOf(day, time - (time % microsIn(unit)));
  const int64_t months = CivilDate::of(day).months();
  return momentOf(CivilDate::ofMonth(months - FloorDivision(months, monthsIn(unit)).remainder).days());
}

int64_t unitsBetween(TimePart unit, int64_t from, int64_t to) {
  if (unit == Week) return (dayOf(to) - dayOf(from)) / 7;
  const auto count = [&](int64_t micros) {
    if (monthsIn(unit) == 0) return FloorDivision(micros, microsIn(unit)).quotient;
    return FloorDivision(CivilDate::of(dayOf(micros)).months(), monthsIn(unit)).quotient;
  };
  int64_t difference = 0;
  if (__builtin_sub_overflow(count(to), count(from), &difference)) failOverflow(kBigint);
  return difference;
}

int64_t plusMonths(int64_t micros, int64_t months) {
  if (months != static_cast<int32_t>(months)) failOverflow(Type::timestamp());
  const auto [day, time] = FloorDivision(micros, kMicrosPerDay);
  const CivilDate date = CivilDate::of(day);
  const auto startOf = [&](int64_t later) { return CivilDate::ofMonth(date.months() + later).days(); };
  return momentOf(std::min(startOf(months) + date.day, startOf(months + 1)) - 1, time);
}

void appendFormatted(Output& out, int64_t micros, Bytes format) {
  for (size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      out.push(format[at]);
      continue;
    }
    const bool isPadded = !format.substr(at + 1).starts_with('-');
    at += isPadded ? 1 : 2;
    if (at >= format.size()) fail(Cause::BadQuery, "The format ends with a %. Write %% for the sign itself.");
    const std::optional<Padded> padded = numberFor(format[at], micros);
    if (!padded) {
      appendWords(out, format[at], micros);
      continue;
    }
    const std::string digits = std::to_string(padded->number);
    for (size_t size = digits.size(); isPadded && padded->number >= 0 && size < padded->digits; ++size) out.push('0');
    out += digits;
  }
}

}  // namespace floorplan::sql
