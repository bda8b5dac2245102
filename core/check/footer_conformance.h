#pragma once

#include "format/file.h"

namespace floorplan {

/// Answers "why does my engine reject this?": a warning for each way in which a footer that Floorplan reads breaks the
/// specification.
Task<Findings> checkFooterConformance(const File& file);

}  // namespace floorplan
