#pragma once

#include "salvage/opening.h"

namespace floorplan {

/// Finds the Parquet files in a source. Damage that costs nothing becomes a finding, and other damage fails unless the
/// context salvages. Of a healthy file that is alone it reads both ends, and keeps them for later reads. Of one among
/// many it reads only the footer, and leaves the first magic to the full check.
Task<Opening> locate(std::shared_ptr<Source> source, OpenContext& context, bool isAlone);

}  // namespace floorplan
