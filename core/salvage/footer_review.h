#pragma once

#include "format/file.h"

namespace floorplan {

/// Corrects the counts of rows in a footer that contradicts itself, and notes what else opening can see in it.
/// `thorough` compares each row group's count with its chunks', even where the totals agree.
Task<> reviewFooter(File& file, bool thorough, Findings& findings);

}  // namespace floorplan
