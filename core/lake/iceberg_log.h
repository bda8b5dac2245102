#pragma once

#include "lake/log.h"

namespace floorplan::lake {

/// Null unless the folder has Iceberg's `metadata`. `entry` is the metadata file to read, if not the newest.
std::shared_ptr<Log> findIcebergLog(const std::shared_ptr<const TableFolder>& folder,
                                    const std::optional<std::string>& entry, const Keys& keys);

}  // namespace floorplan::lake
