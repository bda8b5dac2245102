#include "column/page.h"

#include "base/simd.h"

namespace floorplan {

size_t Page::findRow(size_t from, size_t skip) const {
  if (repetitions.empty()) return std::min(from + skip, entries);
  return from + simd::findNth(repetitions.data() + from, entries - from, 0, skip);
}

size_t Page::countValues(size_t begin, size_t end) const {
  if (end - begin == entries) return valueCount;
  return definitions.empty() ? end - begin : simd::countEqual(definitions.data() + begin, end - begin, maxDefinition);
}

size_t Page::memory() const { return definitions.memory() + repetitions.memory() + indices.memory(); }

}  // namespace floorplan
