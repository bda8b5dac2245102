#include "codec/snappy_decoder.h"

#include <snappy.h>

#include "base/varint.h"

namespace floorplan {
namespace {

constexpr size_t kHistory = 64 * kKiB;
constexpr size_t kPiece = 512 * kKiB;
/// A literal's tag holds its length up to this. Each value above stands for one more byte of length after the tag.
constexpr unsigned kLongestInTag = 59;

/// A literal, or a copy of earlier bytes.
struct Element {
  size_t headerSize;
  uint64_t length;
  bool isLiteral;
};

/// The length counts only if `input` holds the whole header.
Element elementAt(Bytes input) {
  const unsigned tag = byteAt(input, 0);
  const unsigned high = tag >> 2;
  switch (tag & 3) {
    case 1: return {2, 4 + (high & 7), false};
    case 2: return {3, high + 1, false};
    case 3: return {5, high + 1, false};
    default: break;
  }
  if (high <= kLongestInTag) return {1, high + 1, true};
  uint32_t length = 0;
  input.copy(reinterpret_cast<char*>(&length), high - kLongestInTag, 1);
  return {1 + high - kLongestInTag, uint64_t{length} + 1, true};
}

void appendLiteral(Output& stream, Bytes bytes) {
  if (bytes.empty()) return;
  const auto length = static_cast<uint32_t>(bytes.size() - 1);
  stream.push(static_cast<char>((kLongestInTag + sizeof length) << 2));
  (stream += bytesOf(length)) += bytes;
}

}  // namespace

Bytes SnappyDecoder::history() const {
  return recent_.view().substr(recent_.size() - std::min(recent_.size(), kHistory));
}

SnappyDecoder::Piece SnappyDecoder::takePiece(Bytes& input) {
  Bytes rest = input;
  size_t size = 0;
  while (size < kPiece && !rest.empty()) {
    const Element element = elementAt(rest);
    if (element.headerSize > rest.size()) break;
    const uint64_t stored = element.headerSize + (element.isLiteral ? element.length : 0);
    if (stored > std::min(rest.size(), kPiece)) {
      if (size > 0) break;
      literalLeft_ = element.length;
      input.remove_prefix(element.headerSize);
      return {};
    }
    rest.remove_prefix(static_cast<size_t>(stored));
    size += static_cast<size_t>(element.length);
  }
  const Bytes elements = input.substr(0, input.size() - rest.size());
  input = rest;
  return {elements, size};
}

void SnappyDecoder::unpack(Piece piece, Output& out) {
  const size_t known = history().size();
  stream_.clear();
  appendVarint(stream_, known + piece.size);
  appendLiteral(stream_, history());
  stream_ += piece.elements;
  recent_.resize(known + piece.size);
  hasFailed_ = !snappy::RawUncompress(stream_.data(), stream_.size(), recent_.data());
  if (!hasFailed_) out += recent_.view().substr(known);
}

void SnappyDecoder::copyLiteral(Bytes& input, Output& out) {
  const Bytes part = input.substr(0, static_cast<size_t>(std::min<uint64_t>(literalLeft_, kPiece)));
  if (part.empty()) return;
  input.remove_prefix(part.size());
  literalLeft_ -= part.size();
  out += part;
  stream_.clear();
  (stream_ += history()) += part;
  std::swap(stream_, recent_);
}

void SnappyDecoder::decode(Bytes& input, bool isLast, Output& out) {
  // The stream starts with its unpacked size, as a varint, which the caller knows better.
  for (; !isPastSize_ && !input.empty(); input.remove_prefix(1)) isPastSize_ = byteAt(input, 0) < 0x80;
  if (hasFailed_) return;
  const size_t waiting = input.size();
  if (literalLeft_ > 0)
    copyLiteral(input, out);
  else if (const Piece piece = takePiece(input); piece.size > 0)
    unpack(piece, out);
  // The stream must not end inside an element.
  if (isLast && input.size() == waiting && (waiting > 0 || literalLeft_ > 0)) hasFailed_ = true;
}

}  // namespace floorplan
