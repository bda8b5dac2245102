#include "query/profile.h"

#include <algorithm>

#include "column/key.h"
#include "column/value_text.h"
#include "query/condition.h"

namespace floorplan {

namespace {

/// Rounding could put the mean of equal values just outside them.
double meanOf(const ValueType& type, const PartialProfile& partial) {
  const double mean = partial.sum / static_cast<double>(partial.count);
  return std::isfinite(mean)
             ? std::clamp(mean, asDouble(type, *partial.extremes.min), asDouble(type, *partial.extremes.max))
             : mean;
}

void addNumberFigures(Profile& profile, const ValueType& type, const PartialProfile& partial) {
  profile.mean = meanOf(type, partial);
  profile.sum = partial.sum;
  if (partial.count > 1) profile.stddev = std::sqrt(partial.spread.variance());
  // Where every distinct value has been counted, no sample is needed.
  const bool isCounted = partial.isExact && std::ranges::none_of(partial.values, &CountedValue::isCut);
  std::vector<WeightedNumber> numbers;
  if (isCounted) {
    for (const CountedValue& value : partial.values) numbers.push_back({asDouble(type, value.value), value.count});
  } else {
    for (const double number : partial.sample.numbers) numbers.push_back({number, 1});
  }
  profile.exact.quartiles = isCounted || partial.sample.stride == 1;
  const std::vector<double> quartiles = quartilesOf(std::move(numbers));
  if (std::ranges::all_of(quartiles, [](double number) { return std::isfinite(number); }))
    profile.quartiles = quartiles;
}

}  // namespace

Profile presentProfile(const Table& table, ProfiledField subject, const PartialProfile& partial,
                       std::vector<CountedValue> common) {
  constexpr size_t kTop = 10;
  const ValueType& type = subject.type(table);
  const std::string name = ColumnNames(table).referenceTo(subject.field.column, *subject.field.field);
  // A filter cannot name a length, or compare a nested field that is not a whole column.
  const bool hasFilters = !subject.isLengths && (subject.field.type(table).isFlat() ||
                                                 subject.field == TableField::of(table, subject.field.column));
  const auto equalTo = [&](Bytes text) { return name + " = " + spellLiteral(type, text); };
  Profile profile{.count = partial.count,
                  .nulls = partial.nulls,
                  .lost = partial.lost,
                  .exact = {partial.isExact, partial.isExact || common.size() >= kTop}};
  profile.distinct = partial.isExact ? std::ssize(partial.values)
                                     : std::min(ValueCounts::estimateDistinct(partial.registers), partial.count);
  if (partial.count == 0) return profile;
  profile.min = valueText(type, *partial.extremes.min);
  profile.max = valueText(type, *partial.extremes.max);
  if (type.isNumber()) addNumberFigures(profile, type, partial);
  if (const Lengths& lengths = partial.lengths; lengths.max >= 0)
    profile.lengths = Profile::LengthFigures{lengths.min, lengths.max,
                                             static_cast<double>(lengths.total) / static_cast<double>(partial.count)};

  for (const HistogramBin& bin : partial.bins) {
    Profile::Bin& shown = profile.histogram.emplace_back(bin.count);
    if (bin.count == 0) continue;
    shown.min = valueText(type, *bin.values.min);
    shown.max = valueText(type, *bin.values.max);
    if (!hasFilters) continue;
    shown.filter = shown.min == shown.max ? equalTo(*shown.min)
                                          : message(name, " BETWEEN ", spellLiteral(type, *shown.min), " AND ",
                                                    spellLiteral(type, *shown.max));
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
    if (!value.isCut && hasFilters) profile.top.back().filter = equalTo(text);
  }
  return profile;
}

}  // namespace floorplan
