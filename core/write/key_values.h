#pragma once

#include "scan/projection.h"

namespace floorplan {

/// Which of a table's rows a file holds.
struct WrittenRows {
  int64_t count = 0;
  /// Set if they are neighbours in the table, and in its order.
  std::optional<int64_t> first;
};

/// The key-value metadata for a file of these columns and rows. What Arrow, pandas, GeoParquet, Hugging Face and Spark
/// keep there is derived anew, so that it describes what was written. Other keys are kept where they still hold.
arrow::Metadata deriveKeyValues(const Table& table, const Projection& projection, WrittenRows rows);

}  // namespace floorplan
