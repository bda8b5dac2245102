#include "encoding/hybrid.h"

#include "base/byte_reader.h"
#include "base/simd.h"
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

template <class T>
[[gnu::noinline]] bool decode(Bytes encoded, int width, size_t count, Buffer<T>& out, std::string_view what) {
  // A larger claim is believed only as far as the runs bear it out.
  constexpr size_t kTrustedCount = 1 << 20;
  out.resize(std::min(count, kTrustedCount));
  ByteReader reader(encoded, what);
  bool overshot = false;
  for (size_t done = 0; done < count;) {
    const uint64_t header = reader.readVarint();
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = std::min<uint64_t>(header >> 1, UINT32_MAX) * (isPacked ? 8 : 1);
    const auto used = static_cast<size_t>(std::min<uint64_t>(length, count - done));
    overshot = length - used >= (isPacked ? 8 : 1);
    const Bytes run = reader.rest();
    // Some writers leave out the padding of the last group.
    const uint64_t size = std::max(packedSize(used, width), std::min<uint64_t>(packedSize(length, width), run.size()));
    const uint64_t repeated = isPacked ? reader.take(size).size() : reader.readUnsigned((width + 7) / 8);
    if (done + used > out.size()) out.resize(done + used);
    if (isPacked) {
      unpackBits(run, width, used, out.data() + done);
    } else {
      fill(out.data() + done, used, static_cast<T>(repeated));
    }
    done += used;
  }
  return !overshot && reader.rest().empty();
}

void appendVarint(Output& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push(static_cast<char>(value | 0x80));
  out.push(static_cast<char>(value));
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
