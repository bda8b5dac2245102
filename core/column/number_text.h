#pragma once

#include "base/buffer.h"

namespace floorplan {

/// The fewest digits that read back at the value's width, laid out as Python's `repr`.
void appendFloat(Output& out, double value);
void appendFloat(Output& out, float value);
float widenFloat16(uint16_t bits);

/// Every digit of the scale.
void appendDecimal(Output& out, int64_t unscaled, int scale);
/// The same for big-endian two's complement of any length.
void appendDecimal(Output& out, Bytes unscaled, int scale);
/// Big-endian two's complement of up to eight bytes.
int64_t loadBigEndian(Bytes bytes);

}  // namespace floorplan
