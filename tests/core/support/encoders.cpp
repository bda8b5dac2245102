#include "support/encoders.h"

#include <zlib.h>

#include <algorithm>

namespace floorplan::test {
namespace {

int64_t wrapped(uint64_t value, int bits) {
  return bits == 32 ? static_cast<int32_t>(value) : static_cast<int64_t>(value);
}

std::string zigzag(int64_t value) { return varint((static_cast<uint64_t>(value) << 1) ^ (value < 0 ? ~0ULL : 0)); }

std::string deltaBlock(const std::vector<int64_t>& deltas, DeltaLayout layout) {
  const int64_t least = std::ranges::min(deltas);
  const size_t perMiniblock = layout.blockSize / layout.miniblocks;
  std::string widths;
  std::string packed;
  for (size_t start = 0; start < deltas.size(); start += perMiniblock) {
    Numbers above(perMiniblock);
    for (size_t i = start; i < std::min(start + perMiniblock, deltas.size()); ++i)
      above[i - start] = static_cast<uint64_t>(deltas[i]) - static_cast<uint64_t>(least);
    widths += static_cast<char>(std::bit_width(std::ranges::max(above)));
    packed += packBits(above, widths.back());
  }
  widths.resize(layout.miniblocks, layout.unusedWidth);
  return zigzag(least) + widths + packed;
}

}  // namespace

std::string bigEndian(uint32_t value) { return littleEndian(std::byteswap(value)); }

std::string fromHex(Bytes hex) {
  std::string bytes;
  for (size_t at = 0; (at = hex.find_first_not_of(' ', at)) != Bytes::npos; at += 2)
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16));
  return bytes;
}

std::string withLength(Bytes bytes) { return littleEndian<uint32_t>(bytes.size()) + std::string(bytes); }

std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

std::string packBits(const Numbers& values, int width, BitOrder order) {
  const bool mostFirst = order == BitOrder::MostFirst;
  std::string bytes(((values.size() * width) + 7) / 8, '\0');
  size_t at = 0;
  for (const uint64_t value : values) {
    for (int i = 0; i < width; ++i, ++at) {
      const uint64_t bit = value >> (mostFirst ? width - 1 - i : i) & 1;
      bytes[at / 8] |= static_cast<char>(bit << (mostFirst ? 7 - (at % 8) : at % 8));
    }
  }
  return bytes;
}

std::string repeatedRun(uint64_t value, int width, uint64_t count) {
  return varint(count << 1) + littleEndian(value).substr(0, (width + 7) / 8);
}

std::string packedRun(Numbers values, int width) {
  const size_t groups = (values.size() + 7) / 8;
  values.resize(groups * 8);
  return varint((groups << 1) | 1) + packBits(values, width);
}

std::string deltaIntegers(const Numbers& values, int bits, DeltaLayout layout) {
  std::string bytes = varint(layout.blockSize) + varint(layout.miniblocks) + varint(values.size()) +
                      zigzag(values.empty() ? 0 : wrapped(values[0], bits));
  for (size_t start = 1; start < values.size(); start += layout.blockSize) {
    std::vector<int64_t> deltas;
    for (size_t i = start; i < std::min(start + layout.blockSize, values.size()); ++i)
      deltas.push_back(wrapped(values[i] - values[i - 1], bits));
    bytes += deltaBlock(deltas, layout);
  }
  return bytes;
}

std::string deltaLengths(const Strings& values) {
  Numbers lengths;
  std::string contents;
  for (const std::string& value : values) {
    lengths.push_back(value.size());
    contents += value;
  }
  return deltaIntegers(lengths, 32) + contents;
}

std::string deltaStrings(const Strings& values) {
  Numbers prefixes;
  Strings suffixes;
  std::string previous;
  for (const std::string& value : values) {
    prefixes.push_back(std::ranges::mismatch(value, previous).in1 - value.begin());
    suffixes.push_back(value.substr(prefixes.back()));
    previous = value;
  }
  return deltaIntegers(prefixes, 32) + deltaLengths(suffixes);
}

std::string splitStreams(const Strings& values) {
  std::string bytes;
  for (size_t stream = 0; !values.empty() && stream < values[0].size(); ++stream) {
    for (const std::string& value : values) bytes += value[stream];
  }
  return bytes;
}

std::string gzipMember(const std::string& bytes) {
  const auto size = static_cast<uint16_t>(bytes.size());
  return fromHex("1f8b 08 00 00000000 00 03 01") + littleEndian(size) + littleEndian<uint16_t>(~size) + bytes +
         littleEndian<uint32_t>(crc32(0, unsignedData(bytes), size)) + littleEndian<uint32_t>(size);
}

}  // namespace floorplan::test
