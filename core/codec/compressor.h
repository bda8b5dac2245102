#pragma once

#include "codec/compression.h"

namespace floorplan {

/// A codec that Floorplan writes: none, Snappy, gzip, zstd or LZ4_RAW.
struct Compression {
  Codec codec = Codec::Snappy;
  /// By default the codec's own default.
  std::optional<int32_t> level;

  void fields(this auto& self, auto&& f) {
    f(1, "codec", self.codec);
    f(2, "level", self.level);
  }
};

/// Fails with `bad-query` if the codec is not written, or has no such level.
void checkCompression(const Compression& compression);
/// The codec itself if it is written, or else the one that is most like it.
Codec nearestWritten(Codec codec);
void appendCompressed(Output& out, const Compression& compression, Bytes input);

}  // namespace floorplan
