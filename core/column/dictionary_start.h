#pragma once

#include "column/page.h"

namespace floorplan {

/// The first `count` entries of a dictionary, where decoding just those saves much. Entries are in order of first use,
/// so a chunk's first rows need only the first few. Nothing where the whole page must be decoded, or does not decode.
std::optional<Values> decodeDictionaryStart(const Leaf& leaf, const PageFrame& frame, Bytes body, Codec codec,
                                            size_t count);

}  // namespace floorplan
