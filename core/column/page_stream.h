#pragma once

#include "codec/decoder.h"
#include "format/page_header.h"

namespace floorplan {

/// The unpacked bytes of a page, read from its file and decompressed only as far as they are asked for.
class PageStream {
 public:
  /// `held` are the first bytes of the page's body, if some have been read already.
  PageStream(const Source& source, const PageFrame& frame, Codec codec, const SharedBytes& held);

  /// Unpacked bytes that have not been consumed, whether or not they are buffered.
  int64_t left() const { return size_ - consumed_; }
  Bytes buffered() const { return unpacked_.view().substr(at_); }
  void consume(size_t size);
  /// Buffers `size` bytes, or all that are left.
  Task<> fill(size_t size);
  /// Consumes `size` bytes, and adds them to `out` unless that is null. Fails if the page has fewer.
  Task<> take(uint64_t size, Output* out);
  /// Reads to the end, and fails unless the page had the size and the checksum that its header gives.
  Task<> finish();
  size_t memory() const;

 private:
  Task<bool> unpackMore();
  Task<> readMore();
  void accept(SharedBytes block, size_t seen);
  bool seekPast(uint64_t size);
  [[noreturn]] void failToUnpack() const;

  Source source_;
  Codec codec_;
  std::unique_ptr<Decoder> decoder_;
  /// The stored bytes that have not been read yet.
  Range unread_;
  int64_t blockSize_;
  SharedBytes block_;
  /// The end of `block_`, which the decoder has yet to take.
  Bytes input_;
  /// A V2 page's levels come first, and are never compressed.
  int64_t levelsLeft_;
  std::optional<int32_t> expectedCrc_;
  uint32_t crc_ = 0;

  int64_t size_;
  int64_t consumed_ = 0;
  Output unpacked_;
  size_t at_ = 0;
};

/// Whether `bytes` hold `length` zeros in a row.
bool hasZeroRun(Bytes bytes, size_t length);

}  // namespace floorplan
