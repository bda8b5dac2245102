#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// `ChunkInfo`
void writeChunk(JsonWriter& json, const Inspected& inspected, int rowGroup, int leaf);

/// Whether the footer shows that the chunk began with a dictionary and went on without it.
bool fellBack(const Chunk& chunk);
/// The entries that have no value, if the footer tells.
std::optional<int64_t> nullsOf(const Chunk& chunk);
/// A minimum or maximum as cell text of about `size` bytes at most, or as binary if it is not the size of a value.
std::string boundText(const ValueType& type, Bytes bound, size_t size = 200);

}  // namespace floorplan
