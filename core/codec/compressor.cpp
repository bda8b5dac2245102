#include "codec/compressor.h"

#include <libdeflate.h>
#include <lz4.h>
#include <zstd.h>

#include "base/finding.h"

namespace floorplan {
namespace {

constexpr int kDefaultGzipLevel = 6;
constexpr int kHighestGzipLevel = 12;

/// With room for the worst case, a compressor fails only for want of memory.
void endCompressed(Output& out, const char* start, size_t size) {
  if (size == 0) throw std::bad_alloc();
  out.endAt(start + size);
}

void appendZstd(Output& out, Bytes input, int level) {
  static thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                         ZSTD_freeCCtx);
  const size_t room = ZSTD_compressBound(input.size());
  char* start = out.extend(room);
  const size_t size = ZSTD_compressCCtx(context.get(), start, room, input.data(), input.size(), level);
  endCompressed(out, start, ZSTD_isError(size) ? 0 : size);
}

void appendGzip(Output& out, Bytes input, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> context(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!context) throw std::bad_alloc();
  const size_t room = libdeflate_gzip_compress_bound(context.get(), input.size());
  char* start = out.extend(room);
  endCompressed(out, start, libdeflate_gzip_compress(context.get(), input.data(), input.size(), start, room));
}

void appendLz4(Output& out, Bytes input) {
  const auto size = static_cast<int>(input.size());
  const int room = LZ4_compressBound(size);
  char* start = out.extend(room);
  endCompressed(out, start, LZ4_compress_default(input.data(), start, size, room));
}

}  // namespace

void checkCompression(const Compression& compression) {
  const auto [codec, level] = compression;
  if (nearestWritten(codec) != codec) fail(Cause::BadQuery, "Floorplan reads ", codec, ", but does not write it.");
  if (!level) return;
  if (codec != Codec::Zstd && codec != Codec::Gzip)
    fail(Cause::BadQuery, "Only ZSTD and GZIP have levels, and the codec is ", codec, ".");
  const int highest = codec == Codec::Zstd ? ZSTD_maxCLevel() : kHighestGzipLevel;
  if (*level < 1 || *level > highest)
    fail(Cause::BadQuery, "Expected a level from 1 to ", highest, " for ", codec, ", found ", *level, ".");
}

Codec nearestWritten(Codec codec) {
  switch (codec) {
    case Codec::Uncompressed:
    case Codec::Snappy:
    case Codec::Gzip:
    case Codec::Lz4Raw: return codec;
    case Codec::Lzo: return Codec::Snappy;
    case Codec::Lz4: return Codec::Lz4Raw;
    default: return Codec::Zstd;
  }
}

void appendCompressed(Output& out, const Compression& compression, Bytes input) {
  switch (compression.codec) {
    case Codec::Uncompressed: return out.append(input);
    case Codec::Snappy: return appendSnappy(out, input);
    case Codec::Gzip: return appendGzip(out, input, compression.level.value_or(kDefaultGzipLevel));
    case Codec::Zstd: return appendZstd(out, input, compression.level.value_or(ZSTD_CLEVEL_DEFAULT));
    case Codec::Lz4Raw: return appendLz4(out, input);
    default: checkCompression(compression);
  }
}

}  // namespace floorplan
