#pragma once

#include "codec/compression.h"

namespace floorplan {

/// A column's greatest repetition and definition levels.
struct MaxLevels {
  /// The deepest nesting that is guessed without a schema.
  static constexpr int kMostRepetitions = 3;
  static constexpr int kMostDefinitions = 15;

  int repetition = 0;
  int definition = 0;
};

/// A set of MaxLevels, one bit each.
using LevelSet = uint64_t;
constexpr LevelSet kAnyLevels = ~LevelSet{0};
constexpr LevelSet kFlatLevels = 0xFFFF;

inline LevelSet setOf(MaxLevels levels) {
  return LevelSet{1} << ((levels.repetition * (MaxLevels::kMostDefinitions + 1)) + levels.definition);
}

/// Of a set that is not empty: the fewest lists, and the nearest to every list and value being optional.
MaxLevels likeliestOf(LevelSet levels);

/// How some pages are stored, as far as they show it. Types of the same width are one form.
struct PageForm {
  static constexpr int32_t kByteArrays = 0;
  static constexpr int32_t kBooleans = -1;

  LevelSet levels = kAnyLevels;
  /// Of a value in bytes, or one of the above. Nulls and dictionary indices do not show it.
  std::optional<int32_t> width;
  /// An empty page, or a V2 page that is stored as it is, does not show it.
  std::optional<Codec> codec;

  bool operator==(const PageForm&) const = default;
};

/// The form of pages that have both forms, if any can.
std::optional<PageForm> intersect(const PageForm& a, const PageForm& b);

}  // namespace floorplan
