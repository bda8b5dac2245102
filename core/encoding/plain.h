#pragma once

#include "encoding/values.h"

namespace floorplan {

/// Decodes in place: the values keep `page`, in which they start at `offset`. Sets `leftOver` to the bytes after them.
Values decodePlain(Output page, size_t offset, uint32_t width, size_t count, Bytes& leftOver);
Values decodePlainBooleans(Bytes encoded, size_t count);
Values decodeByteStreamSplit(Bytes encoded, uint32_t width, size_t count);

}  // namespace floorplan
