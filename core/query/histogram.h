#pragma once

#include <cmath>

#include "base/buffer.h"
#include "format/value_type.h"

namespace floorplan {

/// The least and greatest of some values, as they are stored.
struct Extremes {
  std::optional<std::string> min;
  std::optional<std::string> max;

  void fields(this auto& self, auto&& f) {
    f(1, "min", self.min);
    f(2, "max", self.max);
  }

  void add(const ValueType& type, Bytes value);
  void add(const ValueType& type, const Extremes& other);
};

struct HistogramBin {
  int64_t count = 0;
  Extremes values;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "values", self.values);
  }
};

/// Exact counts in equal bins, in one pass and without knowing the range. Bins are a power of two wide and start at
/// multiples of that, so when a value falls outside them, or two histograms meet, neighbours merge and nothing is
/// split.
class Histogram {
 public:
  explicit Histogram(const ValueType& type);

  /// `number` is the value's, and finite.
  void add(Bytes value, double number, int64_t count);
  /// `bins` are another's, at `exponent`.
  void merge(std::span<const HistogramBin> bins, int exponent);
  int exponent() const { return exponent_; }
  /// From the first that holds a value to the last.
  std::vector<HistogramBin> bins() const;

 private:
  static constexpr int kBins = 48;

  struct Slot {
    HistogramBin bin;
    double low = 0;
    double high = 0;
  };

  Slot& slotFor(double number);
  void widen(int exponent, double low, double high);
  void addBin(const HistogramBin& bin);
  double indexOf(double number) const { return std::floor(number * scale_); }

  const ValueType& type_;
  int exponent_ = 0;
  double scale_ = 1;
  /// The index of the first bin: its start over the width.
  double first_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace floorplan
