#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// `PageDetail`, with the entries at the positions `wanted`. Damage is part of the answer, not a failure. Given a
/// `row` of the table, it says which entries are that row's.
Task<> writePageDetail(JsonWriter& json, const Inspected& inspected, const Chunk& chunk, int page, Range wanted,
                       std::optional<int64_t> row);

}  // namespace floorplan
