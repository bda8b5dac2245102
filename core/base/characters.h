#pragma once

#include "base/bytes.h"

/// Text counted in Unicode's code points.
namespace floorplan {

int64_t characterCount(Bytes text);
/// Those from `first` to just before `end`, counted from 0, as far as the text has them.
Bytes characters(Bytes text, int64_t first, int64_t end);

}  // namespace floorplan
