#pragma once

#include "lake/schema.h"

namespace floorplan::lake {

/// From the JSON of an `add` action's statistics.
std::optional<int64_t> deltaRowCount(Bytes statistics);
/// `path` leads from a column to a flat field. The bounds are widened by whatever writers are known to round off.
LoggedValues deltaValues(Bytes statistics, std::span<const DeclaredField* const> path, const ValueType& type);

}  // namespace floorplan::lake
