#pragma once

#include <vector>

#include "base/bytes.h"

/// Encoders written straight from the specification, a bit at a time. They share nothing with the core.
namespace floorplan::test {

using Numbers = std::vector<uint64_t>;
using Strings = std::vector<std::string>;

template <class T>
std::string littleEndian(T value) {
  return std::string(bytesOf(value));
}
std::string bigEndian(uint32_t value);
std::string fromHex(Bytes hex);
/// Four bytes of length, then the bytes.
std::string withLength(Bytes bytes);
std::string varint(uint64_t value);

enum class BitOrder : uint8_t { LeastFirst, MostFirst };
std::string packBits(const Numbers& values, int width, BitOrder order = BitOrder::LeastFirst);

/// The two kinds of run in the RLE and bit-packing hybrid. A packed one is padded to whole groups of eight.
std::string repeatedRun(uint64_t value, int width, uint64_t count);
std::string packedRun(Numbers values, int width);

struct DeltaLayout {
  size_t blockSize = 128;
  size_t miniblocks = 4;
  /// Readers must ignore the widths of the miniblocks that a last block leaves out.
  char unusedWidth = 0;
};
/// `bits` is 32 or 64: the width at which differences wrap.
std::string deltaIntegers(const Numbers& values, int bits, DeltaLayout layout = {});
std::string deltaLengths(const Strings& values);
std::string deltaStrings(const Strings& values);
std::string splitStreams(const Strings& values);

/// One stored block, so under 64 KiB.
std::string gzipMember(const std::string& bytes);

}  // namespace floorplan::test
