#pragma once

#include "format/page_header.h"

namespace floorplan {

/// Finds the page headers in `bytes`, which start with one, in far fewer rounds than following them one by one: it
/// searches for a header at several places, and follows on from all of them at once. What a search finds may be data
/// that looks like a header, so a frame is to be believed only when the header before it leads there.
Task<std::vector<PageFrame>> leapOverPages(const Source& source, Range bytes, int64_t usualPageSize);

}  // namespace floorplan
