#pragma once

#include "column/page.h"

namespace floorplan {

/// A way in which a page that Floorplan reads departs from the specification, or from what common readers take.
struct Deviation {
  /// As the end of a sentence about its chunk.
  std::string_view what;
  /// A common reader refuses it, so the check warns. A repair writes the chunk again either way.
  bool isRefused = false;
};

std::optional<Deviation> deviationOf(const Chunk& chunk, const PageFrame& frame, Bytes body, Bytes unpacked);

}  // namespace floorplan
