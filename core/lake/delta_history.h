#pragma once

#include "lake/delta_listing.h"
#include "lake/log.h"

namespace floorplan::lake {

struct DeltaHistory {
  std::vector<VersionInfo> versions;
  Survey survey;
};

/// Replays every commit that is left. One that does not parse becomes a warning of the survey.
Task<DeltaHistory> readDeltaHistory(const TableFolder& folder, const DeltaListing& listing);

}  // namespace floorplan::lake
