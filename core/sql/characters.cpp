#include "sql/characters.h"

#include "base/simd.h"
#include "base/text.h"

namespace floorplan::sql {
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
  for (; at + 16 <= text.size(); at += 16) continuations += continuationsIn(load<simd::U8x16>(&text[at]));
  return static_cast<int64_t>(text.size() - continuations - continuationsIn(simd::loadShort(text.substr(at))));
}

Bytes characters(Bytes text, int64_t first, int64_t end) {
  first = std::max<int64_t>(first, 0);
  if (end <= first) return {};
  text.remove_prefix(sizeOfFirst(text, first));
  return text.substr(0, sizeOfFirst(text, end - first));
}

}  // namespace floorplan::sql
