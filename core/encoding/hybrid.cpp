#include "encoding/hybrid.h"

#include "base/byte_reader.h"
#include "base/simd.h"
#include "base/varint.h"
#include "encoding/bit_packing.h"

namespace floorplan {
namespace {

/// Runs are mostly short, so whole vectors are stored into the buffer's slack instead of calling memset.
template <class T>
void fill(T* out, size_t count, T value) {
  using Vector = T __attribute__((vector_size(16)));
  const Vector values = Vector{} + value;
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < count; i += sizeof(Vector) / sizeof(T)) store(out + i, values);
}

/// Decodes a whole stream.
template <class T>
[[gnu::noinline]] bool decode(Bytes encoded, int width, size_t count, Buffer<T>& out, std::string_view what) {
  HybridDecoder<T> decoder(width, what);
  out.clear();
  decoder.read(encoded, count, out);
  return decoder.isAtEndOfRun() && encoded.empty();
}

template <class T>
void appendPackedRun(Output& out, std::span<const T> values, int width) {
  if (values.empty()) return;
  const size_t groups = (values.size() + 7) / 8;
  appendVarint(out, (groups << 1) | 1);
  char* to = out.extend(groups * width);
  std::memset(to, 0, groups * width);
  uint64_t pending = 0;
  int bits = 0;
  for (const T value : values) {
    pending |= uint64_t{value} << bits;
    store(to, pending);
    bits += width;
    to += bits / 8;
    pending >>= bits / 8 * 8;
    bits %= 8;
  }
}

template <class T>
void encode(Output& out, std::span<const T> values, int width) {
  constexpr size_t kShortestRun = 16;
  size_t packedFrom = 0;
  // A packed run holds whole groups of eight, so a repeated run can start only at the end of one.
  for (size_t at = 0; at < values.size();) {
    size_t end = at + 1;
    while (end < values.size() && values[end] == values[at]) ++end;
    if (end - at < kShortestRun && end < values.size()) {
      at += 8;
      continue;
    }
    appendPackedRun(out, values.subspan(packedFrom, at - packedFrom), width);
    appendVarint(out, (end - at) << 1);
    const uint32_t value = values[at];
    out += bytesOf(value).substr(0, (width + 7) / 8);
    packedFrom = at = end;
  }
  appendPackedRun(out, values.subspan(packedFrom), width);
}

}  // namespace

template <class T>
void HybridDecoder<T>::Run::start(ByteReader& reader, int width) {
  const uint64_t header = reader.readVarint();
  isPacked = (header & 1) != 0;
  left = std::min<uint64_t>(header >> 1, UINT32_MAX) * (isPacked ? kGroup : 1);
  if (!isPacked) repeated = static_cast<T>(reader.readUnsigned((width + 7) / 8));
}

/// Returns how many it gave.
template <class T>
size_t HybridDecoder<T>::takeRestOfGroup(size_t count, T* out) {
  const size_t rest = run_.isPacked ? run_.left % kGroup : 0;
  const size_t taken = std::min(rest, count);
  std::copy_n(group_.end() - rest, taken, out);
  run_.left -= taken;
  return taken;
}

template <class T>
void HybridDecoder<T>::read(Bytes& encoded, size_t count, Buffer<T>& out) {
  // A larger claim is believed only as far as the runs bear it out.
  constexpr size_t kTrustedCount = 1 << 20;
  const size_t end = out.size() + count;
  size_t at = out.size();
  at += takeRestOfGroup(count, out.extend(std::min(count, kTrustedCount)));
  // Copies stay in registers, where a store to `out` might have changed a member.
  Run run = run_;
  const int width = width_;
  ByteReader reader(encoded, what_);
  while (at < end) {
    if (run.left == 0) run.start(reader, width);
    const auto used = static_cast<size_t>(std::min<uint64_t>(run.left, end - at));
    const Bytes packed = reader.rest();
    const size_t partial = used % kGroup;
    // Some writers leave out the padding of the last group.
    const uint64_t padded =
        std::min<uint64_t>(packedSize(uint64_t{used} + ((kGroup - partial) % kGroup), width), packed.size());
    if (run.isPacked) reader.take(std::max(packedSize(used, width), padded));
    if (at + used > out.size()) out.resize(at + used);
    if (run.isPacked) {
      unpackBits(packed, width, used, out.data() + at);
      if (partial > 0) std::copy_n(out.data() + at + used - partial, kGroup, group_.begin());
    } else {
      fill(out.data() + at, used, run.repeated);
    }
    run.left -= used;
    at += used;
  }
  run_ = run;
  encoded = reader.rest();
}

template class HybridDecoder<uint8_t>;
template class HybridDecoder<uint32_t>;

bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint8_t>& out, std::string_view what) {
  return decode(encoded, width, count, out, what);
}

bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint32_t>& out, std::string_view what) {
  return decode(encoded, width, count, out, what);
}

bool isSingleRun(Bytes encoded, size_t count, uint8_t level) {
  if (encoded.size() > 6) return false;
  Output run;
  appendVarint(run, uint64_t{count} << 1);
  run.push(static_cast<char>(level));
  return encoded == run.view();
}

void appendHybrid(Output& out, std::span<const uint8_t> values, int width) { encode(out, values, width); }
void appendHybrid(Output& out, std::span<const uint32_t> values, int width) { encode(out, values, width); }

}  // namespace floorplan
