#pragma once

#include "base/buffer.h"

namespace floorplan::compare {

/// What one call hands on to several of the next step's: the bytes for each, one after another.
struct Dealt {
  Output bytes;
  /// Where each one's bytes end.
  std::vector<int64_t> ends;

  void endPart() { ends.push_back(std::ssize(bytes)); }
};

/// For each of `count` parts, the positions below `size` that `partOf` gives to it.
std::vector<Buffer<uint32_t>> positionsByPart(size_t size, size_t count, auto partOf) {
  std::vector<Buffer<uint32_t>> parts(count);
  for (uint32_t position = 0; position < size; ++position) parts[partOf(position)].push(position);
  return parts;
}

/// The rows of both tables are numbered in one series, the first table's first, and cut into pieces that fit in memory.
struct Pieces {
  std::vector<int64_t> ends;
  /// The number of the second table's first row.
  int64_t firstAfter = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "ends", self.ends);
    f(2, "firstAfter", self.firstAfter);
  }

  size_t indexOf(int64_t row) const { return std::ranges::upper_bound(ends, row) - ends.begin(); }
  bool isAfter(int64_t row) const { return row >= firstAfter; }
};

}  // namespace floorplan::compare
