#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// What a folder's paths say: which files are data, and in what order.

std::vector<Bytes> namesIn(Bytes path);
std::string percentDecoded(Bytes text);

/// The positions of the files among `paths` that are not hidden, in natural order. Fails for a Delta, Iceberg or Hudi
/// table.
std::vector<int> chooseDataFiles(std::span<const std::string> paths);

/// Whether a file that is not Parquet is, by its name, plainly not meant as a part of the table.
bool isNamedAsNoPart(Bytes path);

}  // namespace floorplan
