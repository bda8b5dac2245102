#pragma once

#include "base/finding.h"

namespace floorplan {

/// Says what a file that is not Parquet seems to be, from its first bytes, and what to do about it.
Finding identifyLookAlike(Bytes head);

}  // namespace floorplan
