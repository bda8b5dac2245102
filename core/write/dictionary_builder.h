#pragma once

#include "column/slice.h"

namespace floorplan {

/// A column chunk's distinct values, and each value's index among them.
struct Dictionary {
  Values values;
  Buffer<uint32_t> indices;
};

/// Nothing where PLAIN would be smaller, or the dictionary too large for readers to keep at hand.
std::optional<Dictionary> buildDictionary(const ValueType& type, const Slice& slice);

}  // namespace floorplan
