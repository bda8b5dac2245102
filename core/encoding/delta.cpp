#include "encoding/delta.h"

#include <array>

#include "base/byte_reader.h"
#include "base/limits.h"
#include "encoding/bit_packing.h"

namespace floorplan {
namespace {

/// Adds up one miniblock. All sums wrap, as the specification asks.
template <class T>
void accumulate(Bytes packed, int width, size_t count, T minDelta, T& last, char* out) {
  constexpr size_t kStep = 256;
  std::array<T, kStep> deltas;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled before each use
  for (size_t done = 0; done < count; done += kStep) {
    const size_t step = std::min(kStep, count - done);
    unpackBits(packed.substr(done / 8 * width), width, step, deltas.data());
    for (size_t i = 0; i < step; ++i) store(out + ((done + i) * sizeof(T)), last += minDelta + deltas[i]);
  }
}

template <class T>
void readMiniblock(ByteReader& reader, int width, uint64_t length, size_t used, T minDelta, T& last, Output& out) {
  if (std::cmp_greater(width, sizeof(T) * 8))
    fail(Cause::PageDamaged, "expected deltas of at most ", sizeof(T) * 8, " bits, found ", width);
  const Bytes packed = reader.rest();
  reader.take(std::max(packedSize(used, width), std::min<uint64_t>(packedSize(length, width), packed.size())));
  accumulate(packed, width, used, minDelta, last, out.extend(uint64_t{used} * sizeof(T)));
}

template <class T>
Output readIntegers(ByteReader& reader, size_t count) {
  Output out;
  if (count == 0 && reader.rest().empty()) return out;
  const uint64_t blockLength = reader.readVarint();
  const uint64_t miniblocks = reader.readVarint();
  const uint64_t total = reader.readVarint();
  const auto first = static_cast<int64_t>(reader.readZigzag());
  if (sizeof(T) == 4 && (first < INT32_MIN || first > UINT32_MAX))
    fail(Cause::PageDamaged, "expected a first value of 32 bits, found a wider one");
  auto last = static_cast<T>(first);
  if (miniblocks == 0 || blockLength < miniblocks || blockLength > UINT32_MAX || blockLength / miniblocks % 8 != 0) {
    fail(Cause::PageDamaged, "expected a DELTA block header, found ", blockLength, " values in ", miniblocks,
         " miniblocks");
  }
  if (total != count) fail(Cause::PageDamaged, "expected ", count, " DELTA values, found ", total);
  if (count > 0) out += bytesOf(last);
  const uint64_t length = blockLength / miniblocks;
  for (size_t done = 1; done < count;) {
    const auto minDelta = static_cast<T>(reader.readZigzag());
    const Bytes widths = reader.take(miniblocks);
    for (size_t i = 0; i < widths.size() && done < count; ++i) {
      const auto used = static_cast<size_t>(std::min<uint64_t>(length, count - done));
      readMiniblock(reader, byteAt(widths, i), length, used, minDelta, last, out);
      done += used;
    }
  }
  return out;
}

uint32_t lengthAt(const Output& lengths, size_t index) { return load<uint32_t>(lengths.data() + (index * 4)); }

uint64_t sumOf(const Output& lengths) {
  uint64_t sum = 0;
  for (size_t i = 0; i < lengths.size() / 4; ++i) sum += lengthAt(lengths, i);
  return sum;
}

}  // namespace

Values decodeDeltaIntegers(Bytes encoded, uint32_t width, size_t count) {
  ByteReader reader(encoded, "DELTA_BINARY_PACKED values");
  Values values(width);
  values.count = count;
  values.storage = width == 4 ? readIntegers<uint32_t>(reader, count) : readIntegers<uint64_t>(reader, count);
  return values;
}

Values decodeDeltaLengths(Bytes encoded, size_t count) {
  ByteReader reader(encoded, "DELTA_LENGTH_BYTE_ARRAY values");
  const Output lengths = readIntegers<uint32_t>(reader, count);
  Values values(0);
  values.count = count;
  values.storage += reader.take(sumOf(lengths));
  values.starts.resize(count + 1);
  for (size_t i = 0; i < count; ++i) values.starts[i + 1] = values.starts[i] + lengthAt(lengths, i);
  return values;
}

Values decodeDeltaStrings(Bytes encoded, uint32_t width, size_t count) {
  ByteReader reader(encoded, "DELTA_BYTE_ARRAY values");
  const Output prefixes = readIntegers<uint32_t>(reader, count);
  const Output suffixes = readIntegers<uint32_t>(reader, count);
  const char* suffix = reader.take(sumOf(suffixes)).data();
  uint64_t previous = 0;
  uint64_t total = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint64_t prefix = lengthAt(prefixes, i);
    if (prefix > previous)
      fail(Cause::PageDamaged, "expected a prefix of at most ", previous, " bytes, found ", prefix);
    total += previous = prefix + lengthAt(suffixes, i);
    if (width > 0 && previous != width)
      fail(Cause::PageDamaged, "expected a value of ", width, " bytes, found ", previous);
  }
  if (total > limits::kPageBytes) {
    fail(Cause::TooLarge, "its values come to ", total, " bytes; the limit is ", ByteSize{limits::kPageBytes});
  }
  Values values(width);
  values.storage.resize(total);
  values.storage.clear();
  size_t previousStart = 0;
  for (size_t i = 0; i < count; ++i) {
    const size_t start = values.storage.size();
    const uint32_t prefix = lengthAt(prefixes, i);
    char* to = values.storage.extend(prefix + lengthAt(suffixes, i));
    std::memcpy(to, values.storage.data() + std::exchange(previousStart, start), prefix);
    std::copy_n(std::exchange(suffix, suffix + lengthAt(suffixes, i)), lengthAt(suffixes, i), to + prefix);
    values.endValue();
  }
  return values;
}

}  // namespace floorplan
