#pragma once

#include "base/buffer.h"

namespace floorplan {

/// Unpacks `count` values of `width` bits (0 to 32), least significant first, from the start of `packed`.
/// It writes whole groups of eight, and reads bits past the end of `packed` as zeros.
void unpackBits(Bytes packed, int width, size_t count, uint32_t* out);
/// The same for widths up to 8.
void unpackBits(Bytes packed, int width, size_t count, uint8_t* out);
/// The same for widths up to 64.
void unpackBits(Bytes packed, int width, size_t count, uint64_t* out);

/// Levels in the deprecated BIT_PACKED encoding, which packs most significant first.
void unpackLegacyLevels(Bytes packed, int width, size_t count, uint8_t* out);

constexpr uint64_t packedSize(uint64_t count, int width) { return ((count * static_cast<uint64_t>(width)) + 7) / 8; }

}  // namespace floorplan
