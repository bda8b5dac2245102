#pragma once

#include "scan/chunk_input.h"

namespace floorplan {

/// Maps a whole chunk, trusting nothing. It steps over bad headers, and places the pages after them by the offset index
/// or by counting back from the chunk's end. Rows that cannot be placed with certainty are lost.
Task<PageMap> mapWholeChunk(ChunkInput& input);

}  // namespace floorplan
