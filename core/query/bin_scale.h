#pragma once

#include <cmath>

#include "format/value_type.h"

namespace floorplan {

/// The bins that a histogram can have, as levels from the finest up. Each bin of one level is whole bins of the level
/// below. For numbers they are a power of two wide. For times they are whole seconds, minutes, hours, days, months or
/// years.
class BinScale {
 public:
  /// At the finest level that the type's values can tell apart.
  explicit BinScale(const ValueType& type);

  int level() const { return level_; }
  void setLevel(int level);
  /// Past so many, the next level is taken.
  int mostBins() const;

  /// The position of the bin that holds a number, or a time's ticks.
  double indexOf(double number) const { return months_ > 0 ? indexOfMonths(number) : std::floor(number / width_); }

 private:
  double indexOfMonths(double ticks) const;

  /// 0 unless the values are times.
  double ticksPerDay_ = 0;
  bool hasCalendar_ = false;
  int level_ = 0;
  double width_ = 1;
  /// The months in a bin, where they have no fixed width.
  double months_ = 0;
  /// Neighbouring rows mostly share their day.
  mutable double lastDay_ = NAN;
  mutable double lastMonth_ = 0;
};

}  // namespace floorplan
