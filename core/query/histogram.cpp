#include "query/histogram.h"

#include <algorithm>

#include "column/key.h"

namespace floorplan {

void Extremes::add(const ValueType& type, Bytes value) {
  static thread_local Output ownKey;
  static thread_local Output otherKey;
  const Bytes key = keyOf(type, value, ownKey);
  if (!min || key < keyOf(type, *min, otherKey)) min = value;
  if (!max || key > keyOf(type, *max, otherKey)) max = value;
}

void Extremes::add(const ValueType& type, const Extremes& other) {
  if (!other.min || !other.max) return;
  add(type, *other.min);
  add(type, *other.max);
}

void Histogram::widen(int level, double low, double high) {
  std::vector<Slot> old = std::exchange(slots_, {});
  std::erase_if(old, [](const Slot& slot) { return slot.bin.count == 0; });
  if (!old.empty()) {
    low = std::min(low, old.front().low);
    high = std::max(high, old.back().high);
  }
  const auto fits = [&] { return indexOf(high) - indexOf(low) < scale_.mostBins() && std::abs(indexOf(low)) < 0x1p52; };
  scale_.setLevel(std::max(level, scale_.level()));
  while (!fits()) scale_.setLevel(scale_.level() + 1);
  first_ = indexOf(low);
  slots_.resize(static_cast<size_t>(indexOf(high) - first_) + 1);
  for (const Slot& slot : old) addBin(slot.bin);
}

Histogram::Slot& Histogram::slotFor(double number) {
  const double index = indexOf(number) - first_;
  const bool isInside = index >= 0 && index < static_cast<double>(slots_.size());
  if (!isInside) widen(scale_.level(), number, number);
  return slots_[static_cast<size_t>(indexOf(number) - first_)];
}

void Histogram::add(Bytes value, double number, int64_t count) {
  Slot& slot = slotFor(number);
  Extremes& values = slot.bin.values;
  slot.bin.count += count;
  if (!values.min || number < slot.low) {
    values.min = value;
    slot.low = number;
  }
  if (!values.max || number > slot.high) {
    values.max = value;
    slot.high = number;
  }
  // Different values may be the same double, and then the keys decide.
  if ((number == slot.low && value != *values.min) || (number == slot.high && value != *values.max))
    values.add(type_, value);
}

void Histogram::addBin(const HistogramBin& bin) {
  add(*bin.values.min, asDouble(type_, *bin.values.min), bin.count);
  add(*bin.values.max, asDouble(type_, *bin.values.max), 0);
}

void Histogram::merge(std::span<const HistogramBin> bins, int level) {
  if (bins.empty()) return;
  widen(level, asDouble(type_, *bins.front().values.min), asDouble(type_, *bins.back().values.max));
  for (const HistogramBin& bin : bins) {
    if (bin.count > 0) addBin(bin);
  }
}

std::vector<HistogramBin> Histogram::bins() const {
  std::vector<HistogramBin> bins;
  for (const Slot& slot : slots_) bins.push_back(slot.bin);
  return bins;
}

}  // namespace floorplan
