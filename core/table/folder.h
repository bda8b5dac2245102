#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// What a folder's paths say: which files are data, and in what order.

std::vector<Bytes> namesIn(Bytes path);
std::string percentDecoded(Bytes text);

bool isHiddenPath(Bytes path);

/// The positions of the files among `paths` that are not hidden, in natural order. Fails with `table-format` where a
/// log decides which files count. With `ignoresLog` it gives such a table's Parquet files, so that they can be checked.
std::vector<int> chooseDataFiles(std::span<const std::string> paths, bool ignoresLog = false);

/// Whether a file that is not Parquet is, by its name, plainly not meant as a part of the table.
bool isNamedAsNoPart(Bytes path);

}  // namespace floorplan
