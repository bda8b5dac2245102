#pragma once

#include "codec/decoder.h"

namespace floorplan {

/// The Snappy library unpacks only whole streams. So this cuts a stream between two of its elements, and makes each
/// piece a stream of its own that starts with the bytes that the piece may copy from, as one literal.
///
/// Compressors copy from at most 64 KiB back. The format allows more, and such a stream fails here.
class SnappyDecoder final : public Decoder {
 public:
  void decode(Bytes& input, bool isLast, Output& out) override;

 private:
  /// Whole elements, and how many bytes they stand for.
  struct Piece {
    Bytes elements;
    size_t size = 0;
  };

  Piece takePiece(Bytes& input);
  void unpack(Piece piece, Output& out);
  void copyLiteral(Bytes& input, Output& out);
  Bytes history() const;

  bool isPastSize_ = false;
  /// What remains of a literal that was too long to be part of a piece.
  uint64_t literalLeft_ = 0;
  /// Ends with the last bytes that were unpacked.
  Output recent_;
  Output stream_;
};

}  // namespace floorplan
