#pragma once

#include "salvage/grouping.h"
#include "salvage/opening.h"

namespace floorplan {

/// The one schema among the neighbours' that the pages bear out best. The error says why there is none: nobody has
/// vouched for these, and the wrong one would put one column's values in another.
Task<std::expected<std::shared_ptr<const Schema>, std::string>> borrowSchema(PageTrial& trial, const StrayPages& found,
                                                                             const OpenContext& context);

}  // namespace floorplan
