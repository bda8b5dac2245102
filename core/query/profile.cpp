#include "query/profile.h"

#include <algorithm>

#include "column/key.h"
#include "column/value_text.h"
#include "query/parser.h"

namespace floorplan {

namespace {

/// Rounding could put the mean of equal values just outside them.
double meanOf(const ValueType& type, const PartialProfile& partial) {
  const double mean = partial.sum / static_cast<double>(partial.count);
  return std::isfinite(mean)
             ? std::clamp(mean, asDouble(type, *partial.extremes.min), asDouble(type, *partial.extremes.max))
             : mean;
}

}  // namespace

Profile presentProfile(const Table& table, int column, const PartialProfile& partial,
                       std::vector<CountedValue> common) {
  constexpr size_t kTop = 10;
  const ValueType& type = leafOf(table, wholeColumn(table, column)).type;
  const ColumnNames names(table);
  Profile profile{.count = partial.count,
                  .nulls = partial.nulls,
                  .lost = partial.lost,
                  .exact = {partial.isExact, partial.isExact || common.size() >= kTop}};
  profile.distinct = partial.isExact ? std::ssize(partial.values)
                                     : std::min(ValueCounts::estimateDistinct(partial.registers), partial.count);
  if (partial.count == 0) return profile;
  profile.min = valueText(type, *partial.extremes.min);
  profile.max = valueText(type, *partial.extremes.max);
  if (type.isNumber()) profile.mean = meanOf(type, partial);

  for (const HistogramBin& bin : partial.bins) {
    Profile::Bin& shown = profile.histogram.emplace_back(bin.count);
    if (bin.count == 0) continue;
    shown.min = valueText(type, *bin.values.min);
    shown.max = valueText(type, *bin.values.max);
    shown.filter = shown.min == shown.max ? spellCondition(names, column, "=", *shown.min)
                                          : spellCondition(names, column, "BETWEEN", *shown.min) + " AND " +
                                                spellLiteral(type, *shown.max);
  }
  const auto isMoreCommon = [](const CountedValue& a, const CountedValue& b) {
    return a.count != b.count ? a.count > b.count : a.hash < b.hash;
  };
  const auto last = common.begin() + static_cast<ptrdiff_t>(std::min(kTop, common.size()));
  std::ranges::partial_sort(common, last, isMoreCommon);
  for (const CountedValue& value : std::span(common.begin(), last)) {
    // The start of a long value is not one of its type, but any bytes can be shown as binary.
    const std::string text = value.isCut && !type.isText() ? valueText({}, value.value) : valueText(type, value.value);
    profile.top.push_back({value.isCut ? text + "…" : text, value.count});
    if (!value.isCut) profile.top.back().filter = spellCondition(names, column, "=", text);
  }
  return profile;
}

}  // namespace floorplan
