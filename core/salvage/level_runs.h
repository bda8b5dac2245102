#pragma once

#include "column/page.h"
#include "salvage/page_form.h"

namespace floorplan {

/// How the runs of the RLE hybrid fill their bytes. Later ones are worse.
enum class Fill : uint8_t {
  Exact,
  /// As some writers leave them: a last run that is too long or cut short, or zeros after it.
  Padded,
  Wrong,
};

Fill fillOfRuns(Bytes encoded, int width, size_t count);

/// Levels with which a data page could have been written.
struct LevelLayout {
  LevelSet levels = 0;
  double cost = 0;
};

/// Only those under which each section of levels is filled. Whether the values then fit is for the caller to find.
std::vector<LevelLayout> inferLevels(const PageFrame& frame, Bytes unpacked);

}  // namespace floorplan
