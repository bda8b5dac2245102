#pragma once

#include "base/buffer.h"

namespace floorplan {

/// Well-known text from well-known binary. Writes nothing, and returns false, if the bytes are not one geometry.
bool appendWkt(Output& out, Bytes wkb);

}  // namespace floorplan
