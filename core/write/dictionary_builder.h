#pragma once

#include "encoding/values.h"
#include "vector/vector.h"

namespace floorplan {

using DictionarySpan = std::span<const std::shared_ptr<const Values>>;

/// A column chunk's distinct values, and each value's index among them.
struct Dictionary {
  Values values;
  Buffer<uint32_t> indices;
};

/// Nothing where few values repeat, or the dictionary would be too large for readers to keep at hand.
std::optional<Dictionary> buildDictionary(const ValueType& type, const Vector& values);

/// A dictionary that starts with `labels`, and an index for each of the vector's rows. That of a null is 0.
Dictionary encodeCategorical(const ValueType& type, const Vector& vector, DictionarySpan labels);

}  // namespace floorplan
