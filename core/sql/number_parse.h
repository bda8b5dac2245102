#pragma once

#include <optional>
#include <string>

#include "base/bytes.h"

namespace floorplan::sql {

/// A number as it was typed: digits × 10^exponent.
struct Number {
  bool negative = false;
  std::string digits;
  int exponent = 0;

  /// `-12.5`, `1e3`, `1_000`.
  static std::optional<Number> parse(Bytes text);

  /// Halves go away from zero.
  void roundToWhole();
  /// Times 10^scale and rounded, if that fits.
  std::optional<__int128> scaled(int scale) const;
};

/// The same spellings, and NaN and the infinities. `isSingle` rounds to a float.
std::optional<double> parseReal(Bytes text, bool isSingle);
std::optional<bool> parseBoolean(Bytes text);
/// Without the white space at its ends.
Bytes trimmed(Bytes text);

}  // namespace floorplan::sql
