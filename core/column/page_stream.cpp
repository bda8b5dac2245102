#include "column/page_stream.h"

#include <libdeflate.h>
#include <algorithm>
#include <cstring>

namespace floorplan {
namespace {

constexpr int64_t kLargestBlock = 2 * kMiB;
/// The least that a failing disk or copy blanks. Reads overlap by this much, so that no such hole is cut in two.
constexpr size_t kDiskBlock = 4 * kKiB;

Codec codecOf(const PageFrame& frame, Codec codec) {
  // Before version 3, Arrow said that V2 pages were not compressed, and compressed them.
  const bool isStored = frame.isV2() && frame.header.dataPageHeaderV2->isCompressed == false &&
                        frame.header.compressedPageSize == frame.header.uncompressedPageSize;
  return isStored ? Codec::Uncompressed : codec;
}

}  // namespace

bool hasZeroRun(Bytes body, size_t length) {
  for (size_t at = length - 1; at < body.size(); at += length) {
    if (body[at] != 0) continue;
    const size_t start = body.find_last_not_of('\0', at) + 1;
    if (start + length <= body.size() && allZero(body.substr(start, length))) return true;
  }
  return false;
}

PageStream::PageStream(const Source& source, const PageFrame& frame, Codec codec, const SharedBytes& held)
    : source_(source.id(), source.size(), source.isRemote()),
      codec_(codecOf(frame, codec)),
      decoder_(makeDecompressor(codec_)),
      unread_{frame.body, frame.bytes.end},
      blockSize_(source.requestCost()),
      levelsLeft_(frame.levelsSize()),
      expectedCrc_(frame.header.crc),
      size_(frame.header.uncompressedPageSize) {
  accept(held.slice(0, unread_.size()), 0);
}

void PageStream::failToUnpack() const {
  fail(Cause::PageDamaged, "expected ", codec_, " data that unpacks to ", Counted{size_, "byte"},
       ", found bytes that do not");
}

/// The first `seen` bytes of the block ended the last one.
void PageStream::accept(SharedBytes block, size_t seen) {
  const Bytes fresh = block.view.substr(seen);
  if (expectedCrc_) crc_ = libdeflate_crc32(crc_, fresh.data(), fresh.size());
  // These codecs never leave so many zeros as they are, though they would unpack them.
  const bool showsHoles = !expectedCrc_ && (codec_ == Codec::Snappy || codec_ == Codec::Zstd);
  const Bytes compressed = block.view.substr(std::min(static_cast<size_t>(levelsLeft_), block.view.size()));
  if (showsHoles && hasZeroRun(compressed, kDiskBlock))
    fail(Cause::Zeroed, "a run of zeros lies inside its compressed data");
  unread_.start += std::ssize(fresh);
  input_ = block.view.substr(seen - input_.size());
  block_ = std::move(block);
}

Task<> PageStream::readMore() {
  const size_t seen = std::min(block_.view.size(), std::max(kDiskBlock, input_.size()));
  const Range range{unread_.start - static_cast<int64_t>(seen), std::min(unread_.start + blockSize_, unread_.end)};
  SharedBytes block = co_await source_.read(range);
  if (block.size() < range.size()) failToUnpack();
  accept(std::move(block), seen);
  blockSize_ = std::min(2 * blockSize_, kLargestBlock);
}

/// Returns false at the end of the stream.
Task<bool> PageStream::unpackMore() {
  if (at_ > 0) std::memmove(unpacked_.data(), buffered().data(), buffered().size());
  unpacked_.resize(unpacked_.size() - std::exchange(at_, 0));
  const size_t before = unpacked_.size();
  while (unpacked_.size() == before) {
    const size_t waiting = input_.size();
    if (levelsLeft_ > 0) {
      const Bytes levels = input_.substr(0, static_cast<size_t>(levelsLeft_));
      unpacked_ += levels;
      levelsLeft_ -= std::ssize(levels);
      input_.remove_prefix(levels.size());
    } else {
      decoder_->decode(input_, unread_.empty(), unpacked_);
    }
    if (decoder_->hasFailed() || std::ssize(unpacked_) > left()) failToUnpack();
    if (unpacked_.size() > before || input_.size() < waiting) continue;
    if (unread_.empty() || input_.size() > kDiskBlock) co_return false;
    co_await readMore();
  }
  co_await yieldToHost();
  co_return true;
}

void PageStream::consume(size_t size) {
  at_ += size;
  consumed_ += static_cast<int64_t>(size);
}

Task<> PageStream::fill(size_t size) {
  while (buffered().size() < size && std::ssize(buffered()) < left()) {
    if (!co_await unpackMore()) failToUnpack();
  }
}

/// Bytes that are neither compressed nor summed need not be read to be passed. Nothing may be buffered.
bool PageStream::seekPast(uint64_t size) {
  if (codec_ != Codec::Uncompressed || expectedCrc_ || size <= input_.size()) return false;
  unread_.start += static_cast<int64_t>(size - input_.size());
  if (unread_.start > unread_.end) failToUnpack();
  consumed_ += static_cast<int64_t>(size);
  levelsLeft_ = 0;
  block_ = {};
  input_ = {};
  blockSize_ = source_.requestCost();
  return true;
}

Task<> PageStream::take(uint64_t size, Output* out) {
  if (std::cmp_greater(size, left())) fail(Cause::PageDamaged, "expected ", size, " more bytes in it, found ", left());
  while (size > 0) {
    if (buffered().empty() && !out && seekPast(size)) co_return;
    if (buffered().empty()) co_await fill(1);
    const Bytes part = buffered().substr(0, static_cast<size_t>(size));
    if (out) *out += part;
    consume(part.size());
    size -= part.size();
  }
}

Task<> PageStream::finish() {
  co_await take(static_cast<uint64_t>(left()), nullptr);
  if (co_await unpackMore()) failToUnpack();
  if (expectedCrc_ && static_cast<uint32_t>(*expectedCrc_) != crc_)
    fail(Cause::PageChecksum, "expected bytes that match its checksum, found others");
}

size_t PageStream::memory() const {
  constexpr size_t kUsualWindow = 2 * kMiB;
  return block_.view.size() + unpacked_.memory() + kUsualWindow;
}

}  // namespace floorplan
