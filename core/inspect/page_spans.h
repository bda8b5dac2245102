#pragma once

#include "inspect/span_writer.h"

namespace floorplan {

/// Names the headers, levels and values of a chunk's pages. It reads no more of a page than its header and the lengths
/// of its levels.
Task<> addPageSpans(SpanWriter& spans, const Inspected& inspected, const Chunk& chunk, ReadAhead& input);

}  // namespace floorplan
