#pragma once

#include "inspect/regions.h"

/// Structures whose extent the footer does not give, and which only their own bytes can tell.
namespace floorplan {

/// Finds the end of each Bloom filter that has no recorded length. One whose header does not parse stays empty.
Task<> measureBloomFilters(const File& file, Regions& regions);

/// Renames the gaps that hold a copy of the preceding chunk's metadata, which Impala and older Arrow write.
Task<> nameChunkMetadata(const File& file, Regions& regions);

/// Writers differ in which struct they copy there: a whole ColumnChunk, or only its ColumnMetaData.
enum class MetadataCopy : uint8_t { None, ColumnChunk, ColumnMetaData };
MetadataCopy metadataCopyIn(Bytes bytes);

}  // namespace floorplan
