#pragma once

#include <vector>

#include "base/bytes.h"

namespace floorplan::lake {

/// The rows of a deletion vector, from its magic number on: 32-bit Roaring bitmaps in their portable format, each for
/// one value of a row's upper half. Fails with `log-damaged`.
std::vector<Range> parseRoaringArray(Bytes bytes);

}  // namespace floorplan::lake
