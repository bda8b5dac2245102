#pragma once

#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// A point, a line or a polygon's ring.
struct Stroke {
  bool isRing = false;
  /// x and y in turn, within a square from 0 to `kSketchSize`, with y downwards.
  std::vector<int32_t> points;

  void fields(this auto& self, auto&& f) {
    f(1, "isRing", self.isRing);
    f(2, "points", self.points);
  }
};

constexpr int32_t kSketchSize = 1000;

/// The shape of a geometry, from its text as `appendWkt` writes it. It is fitted to the square and keeps its
/// proportions. One of very many points is thinned.
std::vector<Stroke> sketchOf(Bytes wkt);

}  // namespace floorplan
