#pragma once

#include "format/value_type.h"

namespace floorplan {

/// The value that has a key, as it is stored, where there is just one.
std::optional<std::string> storedValueOf(const ValueType& type, Bytes key);

}  // namespace floorplan
