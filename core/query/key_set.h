#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// A place between keys: just before the first that is not less than this one. Nothing is the place after them all.
using KeyCut = std::optional<std::string>;

/// Where a literal falls among a column's keys. The two are the same if no value equals it.
struct KeyPlace {
  KeyCut before;
  KeyCut after;

  static KeyPlace at(const std::string& key) { return {key, key + '\0'}; }
  static KeyPlace justAbove(const std::string& key) { return {key + '\0', key + '\0'}; }
};

/// Any set of keys that comparisons can describe, as the cuts at which it starts and stops in turn. Every comparison,
/// IN, BETWEEN and their negations come down to one, which both tests values and prunes by statistics.
class KeySet {
 public:
  KeySet() = default;
  KeySet(const KeyCut& from, const KeyCut& to);
  static KeySet unionOf(std::vector<KeyPlace> points);

  KeySet complement() const;
  KeySet intersect(const KeySet& other) const;
  KeySet unite(const KeySet& other) const { return complement().intersect(other.complement()).complement(); }

  bool contains(Bytes key) const;
  /// Whether it has any key from `min` to `max`, or any that starts with `max`: writers may cut that short.
  bool overlaps(Bytes min, Bytes max) const;
  /// Its keys, if it is only so many single ones.
  std::optional<std::vector<Bytes>> points() const;

  /// The places at which it starts and stops in turn.
  std::span<const std::string> cuts() const { return cuts_; }

  struct Interval {
    uint64_t first;
    uint64_t last;
  };
  /// The same set over numeric keys.
  std::vector<Interval> numericIntervals() const;

 private:
  size_t cutsUpTo(Bytes key) const;

  std::vector<std::string> cuts_;
};

}  // namespace floorplan
