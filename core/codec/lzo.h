#pragma once

#include <optional>
#include <span>

#include "base/bytes.h"

namespace floorplan {

/// Decompresses one block of LZO1X, and returns how many bytes that gave. Nothing if the block is not valid, or does
/// not fit in `output`. The usual library is under the GPL, so this follows the format's description in the Linux
/// kernel's documentation.
std::optional<size_t> decompressLzo(Bytes input, std::span<char> output);

}  // namespace floorplan
