#pragma once

#include "encoding/values.h"

namespace floorplan {

/// DELTA_BINARY_PACKED, for a `width` of 4 or 8 bytes.
Values decodeDeltaIntegers(Bytes encoded, uint32_t width, size_t count);
/// DELTA_LENGTH_BYTE_ARRAY.
Values decodeDeltaLengths(Bytes encoded, size_t count);
/// DELTA_BYTE_ARRAY, for a fixed `width` or for 0.
Values decodeDeltaStrings(Bytes encoded, uint32_t width, size_t count);

}  // namespace floorplan
