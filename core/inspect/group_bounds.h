#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// `GroupBounds[]`
Task<> writeGroupBounds(JsonWriter& json, const Inspected& inspected, int leaf);

}  // namespace floorplan
