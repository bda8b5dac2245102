#pragma once

#include <string>
#include <vector>

#include "base/buffer.h"

namespace floorplan {

/// A LIKE pattern, or text to search for.
class Pattern {
 public:
  /// `%` is any text and `_` any one character, unless they follow `escape`. Nothing if the pattern ends with that.
  static std::optional<Pattern> like(Bytes pattern, bool ignoresCase, std::optional<char> escape = {});
  static Pattern search(Bytes text);

  bool matches(Bytes text) const;
  /// What every match starts with, byte for byte.
  Bytes prefix() const;
  /// Whether a search could match any text made of only these characters.
  bool fitsAlphabet(Bytes alphabet) const;

  /// Whether every match holds this character, which must not be a letter.
  bool needs(char character) const;

 private:
  bool matchesExactly(Bytes text) const;
  size_t matchAt(Bytes text, Bytes piece) const;
  size_t findEnd(Bytes text, Bytes piece) const;
  bool matchesEnd(Bytes text, Bytes piece) const;

  /// What lies between the `%`s, so the first and last are empty unless they are anchored. A `_` that is a wildcard
  /// is stored as a byte that UTF-8 does not have.
  std::vector<std::string> pieces_;
  bool hasWildcards_ = false;
  bool ignoresCase_ = false;
};

}  // namespace floorplan
