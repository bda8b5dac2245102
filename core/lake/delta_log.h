#pragma once

#include "lake/log.h"

namespace floorplan::lake {

/// Null unless the folder has a `_delta_log`.
std::shared_ptr<Log> findDeltaLog(const std::shared_ptr<const TableFolder>& folder);

}  // namespace floorplan::lake
