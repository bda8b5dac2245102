#include "base/characters.h"

#include "base/simd.h"
#include "base/text.h"

namespace floorplan {
namespace {

size_t sizeOfFirst(Bytes text, int64_t count) {
  size_t size = 0;
  for (; size < text.size() && count > 0; --count) {
    ++size;
    while (size < text.size() && isContinuationByte(text[size])) ++size;
  }
  return size;
}

int continuationsIn(simd::U8x16 bytes) { return std::popcount(simd::bitsOf((bytes & 0xC0) == 0x80)); }

}  // namespace

int64_t characterCount(Bytes text) {
  size_t continuations = 0;
  size_t at = 0;
  // Most text is ASCII, which one test of a block shows.
  for (; at + 64 <= text.size(); at += 64) {
    const auto part = [&](size_t i) { return load<simd::U8x16>(&text[at + (16 * i)]); };
    if (simd::bitsOf(part(0) | part(1) | part(2) | part(3)) == 0) continue;
    for (size_t i = 0; i < 4; ++i) continuations += continuationsIn(part(i));
  }
  for (; at + 16 <= text.size(); at += 16) continuations += continuationsIn(load<simd::U8x16>(&text[at]));
  return static_cast<int64_t>(text.size() - continuations - continuationsIn(simd::loadShort(text.substr(at))));
}

Bytes characters(Bytes text, int64_t first, int64_t end) {
  first = std::max<int64_t>(first, 0);
  if (end <= first) return {};
  text.remove_prefix(sizeOfFirst(text, first));
  return text.substr(0, sizeOfFirst(text, end - first));
}

}  // namespace floorplan
