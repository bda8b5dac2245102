#pragma once

#include "base/buffer.h"
#include "query/bin_scale.h"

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

/// Exact counts in one pass, and without knowing the range. When a value falls outside the bins, or two histograms
/// meet, neighbours merge into the bins of a coarser level, and nothing is split.
class Histogram {
 public:
  explicit Histogram(const ValueType& type) : type_(type), scale_(type) {}

  /// `number` is the value's, and finite.
  void add(Bytes value, double number, int64_t count);
  /// `bins` are another's, at `level`.
  void merge(std::span<const HistogramBin> bins, int level);
  int level() const { return scale_.level(); }
  /// From the first that holds a value to the last.
  std::vector<HistogramBin> bins() const;

 private:
  struct Slot {
    HistogramBin bin;
    double low = 0;
    double high = 0;
  };

  Slot& slotFor(double number);
  void widen(int level, double low, double high);
  void addBin(const HistogramBin& bin);
  double indexOf(double number) const { return scale_.indexOf(number); }

  const ValueType& type_;
  BinScale scale_;
  /// The index of the first bin.
  double first_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace floorplan
