#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Some neighbouring values of a flat vector that has no nulls.
struct ValueRun {
  const Vector& flat;
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  Bytes operator[](size_t index) const { return flat.flatValue(begin + index); }
  /// Of values that have a fixed width.
  Bytes bytes() const { return {flat.data + (begin * flat.width), size() * flat.width}; }
};

/// Appends the values in PLAIN, or in one of the three DELTA encodings that suits their type.
void appendEncoded(Output& out, Encoding encoding, PhysicalType type, ValueRun values);

/// RLE_DICTIONARY.
void appendIndices(Output& out, std::span<const uint32_t> indices, int width);

}  // namespace floorplan
