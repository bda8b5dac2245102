#pragma once

#include "check/value_audit.h"

namespace floorplan {

/// Whether a value has more digits than its decimal's precision, or more bits than its integer's annotation.
bool exceedsItsType(const ValueType& type, const Observed& observed);

}  // namespace floorplan
