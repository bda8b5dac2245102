#pragma once

#include "salvage/opening.h"

namespace floorplan {

/// Finds the Parquet files in a source: for a healthy one, from its head and its footer alone. Damage that costs
/// nothing becomes a finding. Other damage fails, unless the context salvages. `keepsBytes` serves later reads from
/// those made here.
Task<Opening> locate(std::shared_ptr<Source> source, OpenContext& context, bool keepsBytes);

}  // namespace floorplan
