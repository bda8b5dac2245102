#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// `Overview`. It parses two chunks of each row group, where their sizes show that the others lie between them.
Task<> writeOverview(JsonWriter& json, const Inspected& inspected);

}  // namespace floorplan
