#pragma once

#include "check/report.h"

namespace floorplan {

/// The verdict in one sentence: "Cut off after 94.7 kB: 4,096 rows are whole, and 2,048 more in part."
std::string summarize(const Report& report);

}  // namespace floorplan
