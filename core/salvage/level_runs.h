#pragma once

#include "column/page.h"
#include "encoding/run_fill.h"
#include "salvage/page_form.h"

namespace floorplan {

/// Levels with which a data page could have been written.
struct LevelLayout {
  LevelSet levels = 0;
  double cost = 0;
};

/// Only those under which each section of levels is filled. Whether the values then fit is for the caller to find.
std::vector<LevelLayout> inferLevels(const PageFrame& frame, Bytes unpacked);

}  // namespace floorplan
