#pragma once

#include "vector/vector.h"

namespace floorplan {

/// Batches as bytes, to be spilled or sent to another worker. The form is private to one run of the program.

void appendBatch(Output& out, const Batch& batch);

/// The batches that were appended to `bytes`. They point into those, and keep them alive.
std::vector<Batch> readBatches(const SharedBytes& bytes);

}  // namespace floorplan
