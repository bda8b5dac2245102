#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// `ByteSpan[]`: those that touch `window`, whole.
Task<> writeSpans(JsonWriter& json, const Inspected& inspected, Range window);

}  // namespace floorplan
