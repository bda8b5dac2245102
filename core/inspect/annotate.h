#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// The spans that touch `window`, whole, in SpanWriter's short form.
Task<> writeSpans(JsonWriter& json, const Inspected& inspected, Range window);

}  // namespace floorplan
