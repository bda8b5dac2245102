#pragma once

#include <span>

#include "base/buffer.h"
#include "base/reflect.h"

namespace floorplan {

enum class Codec : int32_t { Uncompressed, Snappy, Gzip, Lzo, Brotli, Lz4, Zstd, Lz4Raw };
Names namesOf(Codec);

/// Fails, before anything is allocated, if `size` is more than `input` could possibly unpack to.
void checkUnpackedSize(Codec codec, Bytes input, int64_t size);
/// The size that a stream gives for itself, where its codec records one or marks its end.
std::optional<int64_t> ownUnpackedSize(Codec codec, Bytes input);
/// Fills `output` exactly, or fails.
void decompress(Codec codec, Bytes input, std::span<char> output);
void appendSnappy(Output& out, Bytes input);
uint32_t crc32Of(Bytes bytes);

}  // namespace floorplan
