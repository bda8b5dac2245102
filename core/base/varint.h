#pragma once

#include "base/buffer.h"

namespace floorplan {

/// Seven bits to a byte, least significant first, as in Thrift, Snappy and Parquet's own encodings.
inline void appendVarint(Output& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push(static_cast<char>(value | 0x80));
  out.push(static_cast<char>(value));
}

}  // namespace floorplan
