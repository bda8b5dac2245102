#include "write/encoders.h"

#include "base/varint.h"
#include "encoding/hybrid.h"

namespace floorplan {
namespace {

constexpr size_t kDeltaBlock = 128;
constexpr size_t kMiniblocks = 4;
constexpr size_t kMiniblock = kDeltaBlock / kMiniblocks;

void appendBooleans(Output& out, Bytes values) {
  for (size_t at = 0; at < values.size(); at += 8) {
    unsigned packed = 0;
    for (unsigned bit = 0; const char value : values.substr(at, 8)) packed |= (value != 0 ? 1U : 0U) << bit++;
    out.push(static_cast<char>(packed));
  }
}

void appendPlain(Output& out, PhysicalType type, ValueRun values) {
  if (type == PhysicalType::Boolean) return appendBooleans(out, values.bytes());
  if (values.flat.width > 0) return out.append(values.bytes());
  for (size_t i = 0; i < values.size(); ++i) {
    out += bytesOf(static_cast<uint32_t>(values[i].size()));
    out += values[i];
  }
}

void appendZigzag(Output& out, int64_t value) {
  appendVarint(out, (static_cast<uint64_t>(value) << 1) ^ static_cast<uint64_t>(value >> 63));
}

template <class Unsigned>
void appendMiniblock(Output& out, std::span<const Unsigned> values, int width) {
  char* to = out.extend(kMiniblock * width / 8);
  uint64_t pending = 0;
  int bits = 0;
  for (const uint64_t value : values) {
    pending |= value << bits;
    bits += width;
    if (bits < 64) continue;
    store(to, pending);
    to += sizeof pending;
    bits -= 64;
    pending = bits == 0 ? 0 : value >> (width - bits);
  }
  store(to, pending);
}

/// `deltas` has room for a whole block, of which `count` are used.
template <class Unsigned>
void appendDeltaBlock(Output& out, std::span<Unsigned, kDeltaBlock> deltas, size_t count) {
  using Signed = std::make_signed_t<Unsigned>;
  auto least = static_cast<Signed>(deltas[0]);
  for (const Unsigned delta : deltas.first(count)) least = std::min(least, static_cast<Signed>(delta));
  for (Unsigned& delta : deltas.first(count)) delta -= static_cast<Unsigned>(least);
  std::ranges::fill(deltas.subspan(count), 0);
  appendZigzag(out, least);
  const size_t widths = out.size();
  std::fill_n(out.extend(kMiniblocks), kMiniblocks, 0);
  for (size_t m = 0; m * kMiniblock < count; ++m) {
    const std::span<const Unsigned> miniblock = deltas.subspan(m * kMiniblock, kMiniblock);
    const int width = std::bit_width(std::ranges::fold_left(miniblock, Unsigned{}, std::bit_or<Unsigned>()));
    out[widths + m] = static_cast<char>(width);
    appendMiniblock(out, miniblock, width);
  }
}

/// DELTA_BINARY_PACKED. Differences wrap at the values' own width, as the specification asks.
template <class Unsigned>
void appendDeltas(Output& out, Bytes stored) {
  const size_t count = stored.size() / sizeof(Unsigned);
  const auto valueAt = [&](size_t index) { return load<Unsigned>(stored.data() + (index * sizeof(Unsigned))); };
  appendVarint(out, kDeltaBlock);
  appendVarint(out, kMiniblocks);
  appendVarint(out, count);
  appendZigzag(out, count == 0 ? 0 : static_cast<std::make_signed_t<Unsigned>>(valueAt(0)));
  std::array<Unsigned, kDeltaBlock> deltas{};
  for (size_t start = 1; start < count; start += kDeltaBlock) {
    const size_t size = std::min(kDeltaBlock, count - start);
    for (size_t i = 0; i < size; ++i) deltas[i] = valueAt(start + i) - valueAt(start + i - 1);
    appendDeltaBlock<Unsigned>(out, deltas, size);
  }
}

/// DELTA_LENGTH_BYTE_ARRAY.
void appendLengthsFirst(Output& out, std::span<const Bytes> values) {
  Buffer<uint32_t> lengths;
  for (const Bytes value : values) lengths.push(static_cast<uint32_t>(value.size()));
  appendDeltas<uint32_t>(out, lengths.view());
  for (const Bytes value : values) out += value;
}

/// DELTA_BYTE_ARRAY.
void appendSuffixes(Output& out, std::span<const Bytes> values) {
  Buffer<uint32_t> prefixes;
  Buffer<Bytes> suffixes;
  for (Bytes last; const Bytes value : values) {
    const auto shared = static_cast<uint32_t>(std::ranges::mismatch(last, value).in2 - value.begin());
    prefixes.push(shared);
    suffixes.push(value.substr(shared));
    last = value;
  }
  appendDeltas<uint32_t>(out, prefixes.view());
  appendLengthsFirst(out, suffixes);
}

}  // namespace

void appendEncoded(Output& out, Encoding encoding, PhysicalType type, ValueRun values) {
  const auto strings = [&] { return std::span(values.flat.strings).subspan(values.begin, values.size()); };
  switch (encoding) {
    case Encoding::DeltaBinaryPacked:
      if (type == PhysicalType::Int32) return appendDeltas<uint32_t>(out, values.bytes());
      return appendDeltas<uint64_t>(out, values.bytes());
    case Encoding::DeltaLengthByteArray: return appendLengthsFirst(out, strings());
    case Encoding::DeltaByteArray: return appendSuffixes(out, strings());
    default: return appendPlain(out, type, values);
  }
}

void appendIndices(Output& out, std::span<const uint32_t> indices, int width) {
  out.push(static_cast<char>(width));
  appendHybrid(out, indices, width);
}

}  // namespace floorplan
