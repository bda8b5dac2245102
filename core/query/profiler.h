#pragma once

#include "query/common_values.h"
#include "query/histogram.h"
#include "query/number_sample.h"
#include "query/spread.h"
#include "query/value_counts.h"
#include "scan/scanner.h"

namespace floorplan {

/// Of texts in characters, of bytes in bytes, and of lists and maps in items.
struct Lengths {
  int64_t min = INT64_MAX;
  int64_t max = -1;
  int64_t total = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "min", self.min);
    f(2, "max", self.max);
    f(3, "total", self.total);
  }

  void merge(const Lengths& other) {
    *this = {std::min(min, other.min), std::max(max, other.max), total + other.total};
  }
};

/// A profile of some rows, which can be merged with others.
struct PartialProfile {
  int64_t count = 0;
  int64_t nulls = 0;
  int64_t lost = 0;
  double sum = 0;
  Extremes extremes;
  std::vector<HistogramBin> bins;
  int32_t binLevel = 0;
  std::vector<CountedValue> values;
  std::string registers;
  bool isExact = true;
  /// Of a nested field, whose extremes are cell text: the order keys that they were chosen by.
  Extremes keys;
  Spread spread;
  NumberSample sample;
  Lengths lengths;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "nulls", self.nulls);
    f(3, "lost", self.lost);
    f(4, "sum", self.sum);
    f(5, "extremes", self.extremes);
    f(6, "bins", self.bins);
    f(7, "binLevel", self.binLevel);
    f(8, "values", self.values);
    f(9, "registers", self.registers);
    f(10, "isExact", self.isExact);
    f(11, "keys", self.keys);
    f(12, "spread", self.spread);
    f(13, "sample", self.sample);
    f(14, "lengths", self.lengths);
  }
};

/// What is profiled: a field's values, or only their lengths, which spells none of them.
struct ProfiledField {
  TableField field;
  bool isLengths = false;

  ProfiledField(const Table& table, TableField whole, bool lengths);
  /// The type of what a Profiler is given.
  const ValueType& type(const Table& table) const;
};

class Profiler {
 public:
  explicit Profiler(const ValueType& type);

  void add(Bytes value, int64_t count);
  /// A nested value, which `text` spells as far as it is asked to.
  void addNested(Bytes key, const std::function<Bytes(size_t)>& text);
  void addLength(int64_t length, int64_t count) { totals_.lengths.merge({length, length, length * count}); }
  void addMissing(int64_t nulls, int64_t lost);
  void merge(const PartialProfile& other);
  PartialProfile partial() const;

 private:
  void addToSum(double number);
  void keepIfExtreme(Bytes key, const std::function<Bytes()>& text);

  const ValueType& type_;
  bool hasHistogram_;
  PartialProfile totals_;
  /// What rounding has taken from the sum, so that a mean of millions keeps its last digits.
  double sumError_ = 0;
  Histogram histogram_;
  ValueCounts counts_;
  Output scratch_;
};

Task<PartialProfile> profileRows(const Table& table, ProfiledField subject, std::span<const Range> rows);

Task<> recountRows(const Table& table, ProfiledField subject, std::span<const Range> rows, CommonValues& common);

}  // namespace floorplan
