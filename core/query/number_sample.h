#pragma once

#include <cstdint>
#include <vector>

namespace floorplan {

/// An even sample of a column's numbers, which tells its quantiles to within about a hundredth of its rows. It holds
/// one number from each stretch of `stride` rows, and doubles the stride whenever it is full.
struct NumberSample {
  std::vector<double> numbers;
  int64_t stride = 1;

  void fields(this auto& self, auto&& f) {
    f(1, "numbers", self.numbers);
    f(2, "stride", self.stride);
  }

  /// `count` rows that have the same number.
  void add(double number, int64_t count) {
    untilNext -= count;
    if (untilNext < 0) keep(number);
  }
  void merge(const NumberSample& other);

  /// The rows to pass before the next that is kept, and those of its stretch that follow that one.
  int64_t untilNext = 0;
  int64_t restOfStretch = 0;
  uint64_t randomState = 1;

 private:
  void keep(double number);
  void thin();
  int64_t randomBelow(int64_t limit);
};

struct WeightedNumber {
  double number;
  int64_t count;
};

/// As SQL's `quantile_cont` gives them for a quarter, a half and three quarters. There must be a number.
std::vector<double> quartilesOf(std::vector<WeightedNumber> numbers);

}  // namespace floorplan
