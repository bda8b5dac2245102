#pragma once

#include "column/slice.h"

namespace floorplan {

/// A column chunk's distinct values, and each value's index among them.
struct Dictionary {
  Values values;
  Buffer<uint32_t> indices;
};

/// Nothing where PLAIN would be smaller, or the dictionary too large for readers to keep at hand. A categorical always
/// has one, which starts with its `labels`.
std::optional<Dictionary> buildDictionary(const Leaf& leaf, const Slice& slice,
                                          std::span<const std::shared_ptr<const Values>> labels);

}  // namespace floorplan
