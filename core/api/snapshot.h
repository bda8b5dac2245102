#pragma once

#include "table/table.h"

/// An open table as bytes, so that other workers have the same one without finding, checking or rebuilding it again.
namespace floorplan {

Output takeSnapshot(const Table& table);
std::shared_ptr<Table> restoreSnapshot(Bytes snapshot, const Keys& keys);

}  // namespace floorplan
