#pragma once

namespace floorplan {

/// How far numbers lie from their mean, by Welford's method, which loses no digits to a large mean.
struct Spread {
  double count = 0;
  double mean = 0;
  /// The sum of the squared distances from the mean.
  double squares = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "count", self.count);
    f(2, "mean", self.mean);
    f(3, "squares", self.squares);
  }

  void add(double value) { merge({1, value, 0}); }
  void merge(const Spread& other) {
    if (other.count == 0) return;
    const double step = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + (count == 0 ? 0 : step * step * count * share);
    mean += step * share;
    count += other.count;
  }
  /// Of a sample, which takes two numbers.
  double variance() const { return squares / (count - 1); }
};

}  // namespace floorplan
