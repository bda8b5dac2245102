#pragma once

#include "base/bytes.h"

/// 128-bit vectors in the compiler's own notation, so that native tests run the code that WebAssembly runs.
namespace floorplan::simd {

using U8x16 = uint8_t __attribute__((vector_size(16)));
using U32x4 = uint32_t __attribute__((vector_size(16)));
using Mask16 = signed char __attribute__((vector_size(16)));

inline U8x16 splat(uint8_t byte) { return U8x16{} + byte; }

/// One bit for each lane of a comparison.
template <class Comparison>
uint32_t bitsOf(Comparison comparison) {
  using Bool16 = bool __attribute__((ext_vector_type(16)));
  return std::bit_cast<uint16_t>(__builtin_convertvector(std::bit_cast<Mask16>(comparison) < 0, Bool16));
}

inline size_t countEqual(const uint8_t* bytes, size_t size, uint8_t wanted) {
  size_t count = 0;
  size_t at = 0;
  for (; at + 16 <= size; at += 16) count += std::popcount(bitsOf(load<U8x16>(bytes + at) == splat(wanted)));
  for (; at < size; ++at) count += bytes[at] == wanted ? 1 : 0;
  return count;
}

/// The position of the occurrence of `wanted` that follows `skip` others, or `size`.
inline size_t findNth(const uint8_t* bytes, size_t size, uint8_t wanted, size_t skip) {
  size_t at = 0;
  for (; at + 16 <= size; at += 16) {
    const size_t count = std::popcount(bitsOf(load<U8x16>(bytes + at) == splat(wanted)));
    if (count > skip) break;
    skip -= count;
  }
  for (; at < size; ++at) {
    if (bytes[at] == wanted && skip-- == 0) break;
  }
  return at;
}

/// Fewer than 16 bytes, followed by zeros. Loads that overlap do it without a loop and without reading past the end.
inline U8x16 loadShort(Bytes bytes) {
  using U64x2 = uint64_t __attribute__((vector_size(16)));
  const size_t size = bytes.size();
  U64x2 words{};
  if (size > 8) {
    words = U64x2{load<uint64_t>(bytes), load<uint64_t>(&bytes[size - 8]) >> (8 * (16 - size))};
  } else if (size >= 4) {
    words[0] = load<uint32_t>(bytes) | (uint64_t{load<uint32_t>(&bytes[size - 4])} << (8 * (size - 4)));
  } else if (size > 0) {
    const auto placed = [&](size_t at) { return uint32_t{byteAt(bytes, at)} << (8 * at); };
    words[0] = placed(0) | placed(size / 2) | placed(size - 1);
  }
  return std::bit_cast<U8x16>(words);
}

/// The length of the prefix in which `test` marks no byte. `test` takes and returns a vector.
template <class Test>
size_t prefixWithout(Bytes bytes, Test test) {
  size_t at = 0;
  for (; at + 16 <= bytes.size(); at += 16) {
    if (const uint32_t hits = bitsOf(test(load<U8x16>(&bytes[at])))) return at + std::countr_zero(hits);
  }
  return at + std::countr_zero(bitsOf(test(loadShort(bytes.substr(at)))) | (1U << (bytes.size() - at)));
}

/// Substring search that compares 16 places at once, on the needle's first, middle and last bytes.
inline size_t find(Bytes text, Bytes needle) {
  if (needle.empty()) return 0;
  const size_t last = needle.size() - 1;
  const size_t middle = last / 2;
  size_t at = 0;
  for (; at + last + 16 <= text.size(); at += 16) {
    const auto sameAt = [&](size_t i) { return load<U8x16>(&text[at + i]) == splat(byteAt(needle, i)); };
    for (uint32_t hits = bitsOf(sameAt(0) & sameAt(middle) & sameAt(last)); hits != 0; hits &= hits - 1) {
      const size_t place = at + std::countr_zero(hits);
      if (std::memcmp(&text[place], needle.data(), needle.size()) == 0) return place;
    }
  }
  for (; at + last < text.size(); ++at) {
    if (text[at] == needle[0] && text[at + last] == needle[last] && text.substr(at).starts_with(needle)) return at;
  }
  return Bytes::npos;
}

}  // namespace floorplan::simd
