#pragma once

#include "scan/table.h"

/// What a folder's paths say: which files are data, in what order, and their partition values.
namespace floorplan {

/// The positions of the data files among `paths`, in natural order. Fails for a Delta, Iceberg or Hudi table.
std::vector<int> chooseDataFiles(std::span<const std::string> paths);

/// Adds a column for each Hive partition key. One that files store themselves is filled in for those that do not.
void addPartitionColumns(std::span<Part> parts, std::vector<TableColumn>& columns);

}  // namespace floorplan
