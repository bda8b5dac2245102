#pragma once

#include "table/table.h"

namespace floorplan {

/// Looks for column chunks that share bytes, and for pages between chunks that the footer does not know.
Task<Findings> checkCoverage(const File& file);

}  // namespace floorplan
