#pragma once

#include "table/table.h"

namespace floorplan {

/// Adds a column for each Hive partition key in the parts' paths. One that files store themselves is filled in for
/// those that do not.
void addPartitionColumns(std::span<Part> parts, std::vector<TableColumn>& columns);

}  // namespace floorplan
