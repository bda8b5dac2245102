#pragma once

#include "table/table.h"

namespace floorplan {

/// Joins the parts' columns by name in any letter case, in order of first appearance, and notes in each part which are
/// its own. Types widen where that is exact, and a column whose types conflict is text, as are those of `conflicts`.
std::vector<TableColumn> uniteColumns(std::span<Part> parts, std::span<const int32_t> conflicts, Findings& drift);

}  // namespace floorplan
