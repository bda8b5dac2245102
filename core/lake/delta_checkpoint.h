#pragma once

#include "lake/delta_actions.h"

namespace floorplan::lake {

/// The actions in a checkpoint's files and in their sidecars. The `remove` actions, which no version needs, are left
/// out. Fails with `log-damaged` or `missing-file`.
Task<Actions> readCheckpoint(const TableFolder& folder, std::span<const int> files);

}  // namespace floorplan::lake
