#pragma once

#include "write/labels.h"
#include "write/options.h"

namespace floorplan {

/// Both are empty if there were no rows.
struct WrittenGroups {
  Output bytes;
  /// `GroupRecords`, for `writeFileEnd`.
  Output metadata;
};

/// Writes batches as one row group or more, each followed by its Bloom filters. The batches must have no losses, unless
/// the file is to have their `partialColumns`.
Task<WrittenGroups> writeRowGroups(std::span<const SharedColumn> columns, std::span<const Batch> batches,
                                   const Labels& labels, WriteOptions options, bool isPartial = false);

}  // namespace floorplan
