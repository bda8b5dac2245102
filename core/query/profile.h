#pragma once

#include "base/json_writer.h"
#include "query/profiler.h"

namespace floorplan {

/// The library's Profile.
struct Profile {
  struct Bin {
    int64_t count = 0;
    std::optional<std::string> min;
    std::optional<std::string> max;
    std::optional<std::string> filter;

    void fields(this auto& self, auto&& f) {
      f(1, "count", self.count);
      f(2, "min", self.min);
      f(3, "max", self.max);
      f(4, "filter", self.filter);
    }
  };
  struct Common {
    std::string value;
    int64_t count = 0;
    std::optional<std::string> filter;

    void fields(this auto& self, auto&& f) {
      f(1, "value", self.value);
      f(2, "count", self.count);
      f(3, "filter", self.filter);
    }
  };
  struct Exact {
    bool distinct = true;
    bool top = true;
    bool quartiles = true;

    void fields(this auto& self, auto&& f) {
      f(1, "distinct", self.distinct);
      f(2, "top", self.top);
      f(3, "quartiles", self.quartiles);
    }
  };
  struct LengthFigures {
    int64_t min = 0;
    int64_t max = 0;
    double mean = 0;

    void fields(this auto& self, auto&& f) {
      f(1, "min", self.min);
      f(2, "max", self.max);
      f(3, "mean", self.mean);
    }
  };

  int64_t count = 0;
  int64_t nulls = 0;
  int64_t lost = 0;
  Nullable<std::string> min;
  Nullable<std::string> max;
  Nullable<double> mean;
  int64_t distinct = 0;
  std::vector<Bin> histogram;
  std::vector<Common> top;
  Exact exact;
  Nullable<double> sum;
  Nullable<double> stddev;
  Nullable<std::vector<double>> quartiles;
  Nullable<LengthFigures> lengths;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "nulls", self.nulls);
    f(3, "lost", self.lost);
    f(4, "min", self.min);
    f(5, "max", self.max);
    f(6, "mean", self.mean);
    f(7, "distinct", self.distinct);
    f(8, "histogram", self.histogram);
    f(9, "top", self.top);
    f(10, "exact", self.exact);
    f(11, "sum", self.sum);
    f(12, "stddev", self.stddev);
    f(13, "quartiles", self.quartiles);
    f(14, "lengths", self.lengths);
  }
};

/// `common` are values whose counts are exact, and than which no other is more common.
Profile presentProfile(const Table& table, ProfiledField subject, const PartialProfile& partial,
                       std::vector<CountedValue> common);

}  // namespace floorplan
