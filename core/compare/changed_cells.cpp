#include "compare/changed_cells.h"

#include <cmath>

#include "column/key.h"
#include "compare/digest.h"
#include "vector/order.h"

namespace floorplan::compare {
namespace {

class Closeness {
 public:
  explicit Closeness(double tolerance) : tolerance_(tolerance) {}

  bool holds(FieldType type, const Vector& vector, size_t a, size_t b) {
    if (vector.isNull(a) || vector.isNull(b)) return vector.isNull(a) == vector.isNull(b);
    if (type.shape() == Shape::Struct) return holdsInChildren(type, vector, a, b);
    if (vector.form == Vector::Form::List) return holdsInItems(type, vector, a, b);
    if (type.isFlat() && type.value().isFloat()) {
      const double x = asDouble(type.value(), vector.value(a));
      const double y = asDouble(type.value(), vector.value(b));
      if (std::isfinite(x) && std::isfinite(y))
        return std::abs(x - y) <= tolerance_ * std::max(std::abs(x), std::abs(y));
    }
    keys_.clear();
    appendOrderKey(keys_, type, vector, a);
    const size_t size = keys_.size();
    appendOrderKey(keys_, type, vector, b);
    return keys_.view().substr(0, size) == keys_.view().substr(size);
  }

 private:
  bool holdsInChildren(FieldType type, const Vector& vector, size_t a, size_t b) {
    for (size_t i = 0; i < vector.children.size(); ++i) {
      if (!holds(type.child(i), *vector.children[i], a, b)) return false;
    }
    return true;
  }

  bool holdsInItems(FieldType type, const Vector& vector, size_t a, size_t b) {
    const Buffer<uint32_t>& offsets = vector.offsets;
    const size_t size = offsets[a + 1] - offsets[a];
    if (size != offsets[b + 1] - offsets[b]) return false;
    for (size_t item = 0; item < size; ++item) {
      if (!holdsInChildren(type, vector, offsets[a] + item, offsets[b] + item)) return false;
    }
    return true;
  }

  double tolerance_;
  Output keys_;
};

}  // namespace

Buffer<uint32_t> differingPairs(FieldType type, const VectorPtr& vector, std::span<const uint32_t> pairs,
                                double tolerance) {
  Buffer<uint32_t> differing;
  if (pairs.empty()) return differing;
  const bool isTolerant =
      tolerance > 0 && std::ranges::any_of(type.column->leaves, [](const Leaf& leaf) { return leaf.type.isFloat(); });
  const CellDigests digests(type, vector);
  Closeness closeness(tolerance);
  for (uint32_t pair = 0; pair < pairs.size(); ++pair) {
    const size_t row = pairs[pair];
    if (vector->isNull(row) == vector->isNull(row + 1) && digests.areEqual(row, row + 1)) continue;
    if (!isTolerant || !closeness.holds(type, *vector, row, row + 1)) differing.push(pair);
  }
  return differing;
}

}  // namespace floorplan::compare
