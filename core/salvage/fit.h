#pragma once

#include "format/file.h"

/// Whether a footer describes the bytes that it was found after.
namespace floorplan {

/// The bytes between the last thing that the footer accounts for and the footer itself. Negative if some are missing.
int64_t gapBeforeFooter(const File& file);

/// Whether that gap is a copy of the last chunk's metadata, as older writers left.
Task<bool> gapIsMetadata(const File& file, int64_t gap);

Task<std::optional<Finding>> firstMagicFault(const File& file);

struct Probe {
  int tried = 0;
  int failed = 0;
};

/// Looks for a page header at the start of the first and last chunks of up to `groups` row groups.
Task<Probe> probeChunks(const File& file, int groups);
/// Where the first row group ends, if its pages are not where they should be. A shorter file that was written over this
/// one ends among them, unless `probeChunks` meets it.
Task<std::optional<int64_t>> brokenFirstGroupEnd(const File& file);
/// Follows every header of the last chunk.
Task<bool> lastChunkIsSound(const File& file);

/// The bytes of every chunk that can be read, in order. Nothing if any chunk's metadata does not parse.
Task<std::optional<std::vector<Range>>> chunkRanges(const File& file);

}  // namespace floorplan
