#pragma once

#include <span>

#include "base/buffer.h"
#include "base/reflect.h"

namespace floorplan {

enum class Codec : int32_t { Uncompressed, Snappy, Gzip, Lzo, Brotli, Lz4, Zstd, Lz4Raw };
Names namesOf(Codec);

/// Fails, before anything is allocated, if `size` is more than `input` could possibly unpack to.
void checkUnpackedSize(Codec codec, Bytes input, int64_t size);
/// Fills `output` exactly, or fails.
void decompress(Codec codec, Bytes input, std::span<char> output);
void appendSnappy(Output& out, Bytes input);
uint32_t crc32Of(Bytes bytes);

}  // namespace floorplan
