#include "lake/delta_statistics.h"

#include <cfloat>
#include <charconv>
#include <cmath>

#include "column/key.h"
#include "format/statistics.h"
#include "lake/snapshot.h"
#include "lake/values.h"

namespace floorplan::lake {
namespace {

/// delta-rs writes a decimal's bounds as doubles, which have this many exact digits.
constexpr int kExactDigits = 15;

/// A float's text may be read back as a double's, after the column has been widened.
std::string loosened(const ValueType& type, Bytes bound, float towards) {
  const auto number = static_cast<float>(std::clamp<double>(asDouble(type, bound), -FLT_MAX, FLT_MAX));
  const float beyond = std::nextafter(number, towards);
  return type.width == 4 ? std::string(bytesOf(beyond)) : std::string(bytesOf(static_cast<double>(beyond)));
}

/// A long string is cut, and a high character is added that the rest of the string may still be above.
std::string withoutTieBreaker(std::string max) {
  for (const Bytes ending : {"\x7f", "\uFFFD", "\U0010FFFD", "\U0010FFFF"}) {
    if (max.ends_with(ending)) return max.substr(0, max.size() - ending.size());
  }
  return max;
}

void widen(const ValueType& type, std::string& min, std::string& max) {
  if (type.isText()) max = withoutTieBreaker(max);
  if (type.isFloat()) {
    min = loosened(type, min, -INFINITY);
    max = loosened(type, max, INFINITY);
  }
  // Timestamps are cut to milliseconds.
  if (type.kind == Kind::Timestamp) {
    min = bytesOf(std::max(load<int64_t>(min), INT64_MIN + 999) - 999);
    max = bytesOf(std::min(load<int64_t>(max), INT64_MAX - 999) + 999);
  }
}

}  // namespace

std::optional<int64_t> deltaRowCount(Bytes statistics) {
  // Nearly every writer puts the count first, which spares parsing the rest for each file of a large table.
  constexpr Bytes kStart = R"({"numRecords":)";
  if (statistics.starts_with(kStart)) {
    const Bytes digits = statistics.substr(kStart.size(), statistics.find_first_of(",}") - kStart.size());
    int64_t rows = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), rows);
    if (error == std::errc() && end == digits.data() + digits.size()) return saneCount(rows);
  }
  return saneCount(JsonDocument(statistics).root()["numRecords"].integer());
}

LoggedValues deltaValues(Bytes statistics, std::span<const DeclaredField* const> path, const ValueType& type) {
  const JsonDocument document(statistics);
  const auto entry = [&](Bytes kind) {
    JsonValue value = document.root()[kind];
    for (const DeclaredField* field : path) value = value[field->nameInFiles()];
    return value;
  };
  LoggedValues values{.nulls = entry("nullCount").integer()};
  if (type.precision > kExactDigits || (type.comparesAsBytes() && !type.isText())) return values;
  values.min = valueOfJson(type, entry("minValues"));
  values.max = valueOfJson(type, entry("maxValues"));
  if (values.min && values.max && !isNan(type, *values.min) && !isNan(type, *values.max))
    widen(type, *values.min, *values.max);
  return values;
}

}  // namespace floorplan::lake
