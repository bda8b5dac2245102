#include <snappy.h>

#include "codec/decoder.h"
#include "codec/lzo.h"
#include "fuzz/targets/targets.h"

namespace floorplan::test {
namespace {

constexpr size_t kMostUnpacked = 256 * kKiB;

/// The input is one block. What fits in much room must fit in just its size, and in no less.
void fuzzLzo(Bytes input) {
  std::vector<char> roomy(kMostUnpacked);
  const std::optional<size_t> size = decompressLzo(input, roomy);
  if (!size) return;
  std::vector<char> exact(*size);
  promise(decompressLzo(input, exact) == size, "a block fits its own size");
  promise(std::ranges::equal(exact, std::span(roomy).first(*size)), "a block has one meaning");
  promise(*size == 0 || !decompressLzo(input, std::span(exact).first(*size - 1)), "a block fits no less");
}

Strings lzoSeeds() {
  return {fromHex("15 61626364 6c00 110000"), fromHex("01 61626364 20 0005 0d00 65 0400 110000"), fromHex("110000")};
}

/// Gives the decoder `step` more bytes whenever it has taken what it can.
std::optional<std::string> unpackInPieces(Codec codec, Bytes packed, size_t step) {
  const std::unique_ptr<Decoder> decoder = makeDecompressor(codec);
  Output out;
  for (size_t taken = 0, given = 0; !decoder->hasFailed() && out.size() <= kMostUnpacked;) {
    Bytes input = packed.substr(taken, given - taken);
    const size_t made = out.size();
    decoder->decode(input, given == packed.size(), out);
    const bool isStuck = std::exchange(taken, given - input.size()) == given - input.size() && out.size() == made;
    if (isStuck && given == packed.size()) break;
    if (isStuck) given = std::min(given + step, packed.size());
  }
  return decoder->hasFailed() ? std::nullopt : std::optional(std::string(out.view()));
}

/// The input is one byte for the size of the pieces, and a block.
void fuzzSnappy(Bytes input) {
  if (input.empty()) return;
  const Bytes packed = input.substr(1);
  // The library wraps the length of a literal of 4 GiB to 0, and accepts it.
  if (packed.contains("\xfc\xff\xff\xff\xff")) return;
  const std::optional<std::string> inPieces = unpackInPieces(Codec::Snappy, packed, byteAt(input, 0) + 1);
  size_t size = 0;
  if (!snappy::GetUncompressedLength(packed.data(), packed.size(), &size) || size > kMostUnpacked) return;
  std::string whole;
  if (snappy::Uncompress(packed.data(), packed.size(), &whole))
    promise(inPieces == whole, "the pieces are what the library unpacks whole");
  else
    promise(!inPieces || inPieces->size() != size || size == 0, "what the library refuses does not unpack in pieces");
}

Strings snappySeeds() {
  Strings seeds;
  for (const std::string& text :
       {std::string(900, 'a'), message(std::string(70, 'x'), "north, south, north-east, south")}) {
    std::string packed;
    snappy::Compress(text.data(), text.size(), &packed);
    seeds.insert(seeds.end(), {'\x00' + packed, '\x40' + packed});
  }
  return seeds;
}

}  // namespace

FuzzTarget lzoTarget() { return {"lzo", fuzzLzo, lzoSeeds}; }
FuzzTarget snappyTarget() { return {"snappy", fuzzSnappy, snappySeeds}; }

}  // namespace floorplan::test
