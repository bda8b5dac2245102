#pragma once

#include "query/common_values.h"
#include "query/histogram.h"
#include "query/value_counts.h"
#include "scan/units.h"

namespace floorplan {

/// A profile of some rows, which can be merged with others.
struct PartialProfile {
  int64_t count = 0;
  int64_t nulls = 0;
  int64_t lost = 0;
  double sum = 0;
  Extremes extremes;
  std::vector<HistogramBin> bins;
  int32_t binExponent = 0;
  std::vector<CountedValue> values;
  std::string registers;
  bool isExact = true;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "nulls", self.nulls);
    f(3, "lost", self.lost);
    f(4, "sum", self.sum);
    f(5, "extremes", self.extremes);
    f(6, "bins", self.bins);
    f(7, "binExponent", self.binExponent);
    f(8, "values", self.values);
    f(9, "registers", self.registers);
    f(10, "isExact", self.isExact);
  }
};

class Profiler {
 public:
  explicit Profiler(const ValueType& type);

  void add(Bytes value, int64_t count);
  void addMissing(int64_t nulls, int64_t lost);
  void merge(const PartialProfile& other);
  PartialProfile partial() const;

 private:
  void addToSum(double number);

  const ValueType& type_;
  bool hasHistogram_;
  PartialProfile totals_;
  /// What rounding has taken from the sum, so that a mean of millions keeps its last digits.
  double sumError_ = 0;
  Histogram histogram_;
  ValueCounts counts_;
  Output scratch_;
};

Task<PartialProfile> profileRows(const Table& table, int column, std::span<const Range> rows);

Task<> recountRows(const Table& table, int column, std::span<const Range> rows, CommonValues& common);

}  // namespace floorplan
