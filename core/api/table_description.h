#pragma once

#include "salvage/open_table.h"

namespace floorplan {

/// What the library's Table shows as its properties, as JSON.
Output describeTable(const OpenedTable& opened);

}  // namespace floorplan
