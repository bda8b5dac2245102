#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Among the rows to take, stands for a null.
constexpr uint32_t kNoRow = UINT32_MAX;

/// These rows of a vector, in this order. Strings and dictionaries are shared, not copied.
std::shared_ptr<Vector> take(const VectorPtr& vector, std::span<const uint32_t> rows);
Batch take(const Batch& batch, std::span<const uint32_t> rows);

/// The same rows without a dictionary.
VectorPtr flatten(const VectorPtr& vector);

/// One vector's rows after another's. There must be at least one, and all must be of one type.
VectorPtr concatenate(std::span<const VectorPtr> vectors);
Batch concatenate(std::span<const Batch> batches);

/// Leaves out every row that has a lost cell.
Batch completeRows(const Batch& batch);

}  // namespace floorplan
