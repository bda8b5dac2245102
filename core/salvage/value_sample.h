#pragma once

#include <array>

#include "encoding/values.h"

namespace floorplan {

/// What a few of a page's values look like, whatever type they were meant as.
struct ValueSample {
  enum class Look : uint8_t {
    /// There are no values, or only zeros, which are the same in every type.
    Nothing,
    Integers,
    Floats,
    Int96,
    Text,
    Binary,
  };

  Look look = Look::Nothing;
  /// How many values were looked at.
  size_t count = 0;
  /// As floats nearly all would be denormal, which no measurement is.
  bool areDenormal = false;
  /// Of numbers, or of the lengths of anything else.
  double median = 0;
  double spread = 0;
  /// Of numbers that never fall: the page's first and last, and the mean step between them.
  double first = 0;
  double last = 0;
  double step = 0;
  /// Of anything but numbers: the share of each class of bytes.
  std::array<float, 32> bytes{};

  static ValueSample of(const Values& values);
  bool isNumbers() const { return look == Look::Integers || look == Look::Floats; }
};

/// The cost of `next` following `previous` in one column. It is negative if they are alike, and more so if they
/// continue each other.
double costOfFollowing(const ValueSample& previous, const ValueSample& next);

}  // namespace floorplan
