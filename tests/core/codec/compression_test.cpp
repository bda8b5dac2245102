#include "codec/compression.h"
#include <lz4.h>
#include <lz4frame.h>
#include "support/testing.h"

namespace floorplan::test {
namespace {

std::string lz4Block(const std::string& bytes) {
  std::string block(LZ4_COMPRESSBOUND(bytes.size()), '\0');
  block.resize(LZ4_compress_default(bytes.data(), block.data(), std::ssize(bytes), std::ssize(block)));
  return block;
}

std::string lz4Frame(const std::string& bytes) {
  std::string frame(LZ4F_compressFrameBound(bytes.size(), nullptr), '\0');
  frame.resize(LZ4F_compressFrame(frame.data(), frame.size(), bytes.data(), bytes.size(), nullptr));
  return frame;
}

std::string hadoopBlock(const std::string& bytes) { return bigEndian(lz4Block(bytes).size()) + lz4Block(bytes); }

std::string unpacked(Codec codec, Bytes input, size_t size) {
  std::vector<char> out(size);
  decompress(codec, Exact(input).view(), out);
  return {out.begin(), out.end()};
}

TEST_CASE("A page unpacks from each framing, and only to its own size") {
  Random random;
  const std::string first = random.text(90, {"north", "south"});
  const std::string second = random.text(70, {"east", "west"});
  const std::string whole = first + second;
  Output snappy;
  appendSnappy(snappy, whole);
  const std::tuple<Bytes, Codec, std::string> framings[] = {
      {"bare", Codec::Lz4, lz4Block(whole)},
      {"bare", Codec::Lz4Raw, lz4Block(whole)},
      {"one frame", Codec::Lz4, lz4Frame(whole)},
      {"two frames", Codec::Lz4, lz4Frame(first) + lz4Frame(second)},
      {"Hadoop", Codec::Lz4, bigEndian(whole.size()) + hadoopBlock(whole)},
      {"Hadoop in two blocks", Codec::Lz4, bigEndian(whole.size()) + hadoopBlock(first) + hadoopBlock(second)},
      {"Hadoop twice", Codec::Lz4,
       bigEndian(first.size()) + hadoopBlock(first) + bigEndian(second.size()) + hadoopBlock(second)},
      {"one member", Codec::Gzip, gzipMember(whole)},
      {"three members", Codec::Gzip, gzipMember(first) + gzipMember("") + gzipMember(second)},
      {"bare", Codec::Snappy, std::string(snappy.view())},
      {"bare", Codec::Uncompressed, whole}};
  for (const auto& [framing, codec, packed] : framings) {
    CAPTURE(framing, nameOf(codec));
    CHECK(unpacked(codec, packed, whole.size()) == whole);
    for (const size_t size : {whole.size() - 1, whole.size() + 1}) {
      CAPTURE(size);
      CHECK(causeOf([&] { unpacked(codec, packed, size); }) == "page-damaged");
    }
    CHECK(causeOf([&] { unpacked(codec, packed.substr(0, packed.size() - 5), whole.size()); }) == "page-damaged");
  }
}

TEST_CASE("LZO has literals, near and far matches, and long lengths") {
  const auto block = [](Bytes hex, size_t size) {
    const std::string bytes = fromHex(hex);
    return unpacked(Codec::Lzo, bigEndian(size) + bigEndian(bytes.size()) + bytes, size);
  };
  CHECK(block("15 61626364 6c00 110000", 8) == "abcdabcd");
  // A match of 2 + 31 + 255 + 5 bytes, then one literal, and a match of two bytes that only that allows.
  std::string repeated;
  while (repeated.size() < 297) repeated += "abcd"[repeated.size() % 4];
  CHECK(block("01 61626364 20 0005 0d00 65 0400 110000", 300) == repeated + "eae");
  CHECK(causeOf([&] { block("15 61626364 6c01 110000", 8); }) == "page-damaged");
  CHECK(causeOf([&] { block("15 61626364 6c00", 8); }) == "page-damaged");
}

TEST_CASE("A small page may unpack to a huge size, if it really does") {
  constexpr int64_t kSize = 20 * kMiB;
  std::string zstd = fromHex("28b52ffd 00 48");
  for (int64_t left = kSize; left > 0; left -= 128 * kKiB)
    zstd += fromHex(left > 128 * kKiB ? "020010 61" : "030010 61");
  const std::string brotli = fromHex("cbffff3f0024c2e2b14072effff8ffff078004401c1680eefd5ffeffff00900088c302d0bdff01");
  for (const auto& [codec, packed] : {std::pair(Codec::Zstd, zstd), std::pair(Codec::Brotli, brotli)}) {
    CAPTURE(nameOf(codec));
    CHECK(causeOf([&] { checkUnpackedSize(codec, packed, kSize); }) == "none");
    CHECK(causeOf([&] { checkUnpackedSize(codec, packed, kSize + 1); }) == "page-damaged");
  }
}

TEST_CASE("A gzip member is held to its checksum") {
  std::string member = gzipMember("north");
  member[member.find("north")] = 'w';
  CHECK(causeOf([&] { unpacked(Codec::Gzip, member, 5); }) == "page-damaged");
}

TEST_CASE("Page checksums are the standard CRC-32") { CHECK(crc32Of("123456789") == 0xCBF43926); }

}  // namespace
}  // namespace floorplan::test
