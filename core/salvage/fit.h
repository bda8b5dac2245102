#pragma once

#include "format/file.h"

/// Whether a footer describes the bytes that it was found after.
namespace floorplan {

/// The bytes between the last thing that the footer accounts for and the footer itself. Negative if some are missing.
int64_t gapBeforeFooter(const File& file);

struct Probe {
  int tried = 0;
  int failed = 0;
};

/// Looks for a page header at the start of the first and last chunks of up to `groups` row groups.
Task<Probe> probeChunks(const File& file, int groups);
/// Follows every header of the last chunk.
Task<bool> lastChunkIsSound(const File& file);

enum class ChunkOrder : uint8_t { Sound, Overlapping, Unreadable };
/// Parses every chunk's metadata, and checks that each has bytes of its own.
Task<ChunkOrder> checkChunkOrder(const File& file);

}  // namespace floorplan
