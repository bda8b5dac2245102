#pragma once

#include <memory>

#include "codec/compression.h"

namespace floorplan {

/// Undoes a compression or an encoding of bytes, a piece at a time.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  /// Takes what it can from the front of `input` and adds a bounded amount to `out`. Neither changes once it needs more
  /// input, or has met bytes that it cannot undo.
  virtual void decode(Bytes& input, bool isLast, Output& out) = 0;
  /// Whether the format's own checksum or framing has failed.
  bool hasFailed() const { return hasFailed_; }

 protected:
  bool hasFailed_ = false;
};

/// Whether `makeDecompressor` has one for this codec. LZ4 and LZO make a page one block, which unpacks only whole.
bool canDecompressInPieces(Codec codec);
std::unique_ptr<Decoder> makeDecompressor(Codec codec);
/// For DEFLATE without gzip's framing.
std::unique_ptr<Decoder> makeInflater();

}  // namespace floorplan
