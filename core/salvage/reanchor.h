#pragma once

#include "format/footer_writer.h"
#include "salvage/page_scan.h"

namespace floorplan {

/// Finds each chunk of a footer whose offsets are wrong among the pages, by its size and its count of values.
/// The offsets of the result count from the start of the source.
std::vector<PlannedGroup> reanchor(const File& file, std::span<const ScannedPage> pages);

}  // namespace floorplan
