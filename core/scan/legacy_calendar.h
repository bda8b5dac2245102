#pragma once

#include "format/file.h"

namespace floorplan {

/// In its legacy calendar Spark shifts a timestamp from before 1900 by its zone's old offsets. The core has no table of
/// zones, so it takes the zone for UTC, and says so where that may be wrong.

/// A warning if the leaf's bounds show such timestamps, or a note if it has no bounds to tell by.
std::optional<Finding> zoneDoubtByBounds(const File& file, int leaf);

/// A warning if the chunk's least value, given as its key, is such a timestamp and its bounds did not show that.
std::optional<Finding> zoneDoubtByValues(const Chunk& chunk, Bytes leastKey);

}  // namespace floorplan
