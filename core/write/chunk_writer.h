#pragma once

#include "vector/shred.h"
#include "write/chunk_statistics.h"
#include "write/encoding_choice.h"
#include "write/group_record.h"

namespace floorplan {

/// Appends a column chunk: V1 pages that end with rows, and their checksums. Offsets count from the start of `out`. The
/// result points into `leaf` and into `kept`.
Task<ChunkRecord> writeChunk(Output& out, const Leaf& leaf, const ShreddedLeaf& levels, const EncodedValues& values,
                             const Compression& compression, KeptBytes& kept);

}  // namespace floorplan
