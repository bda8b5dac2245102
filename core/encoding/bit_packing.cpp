#include "encoding/bit_packing.h"

#include <array>

#include "base/simd.h"

namespace floorplan {
namespace {

using simd::U32x4;
using simd::U8x16;

// A group is eight values, and so `width` bytes. Kernels load up to this many bytes from a group's start.
constexpr size_t kGroupReach = 80;

uint64_t extract(const char* group, int index, int width) {
  const int bit = index * width;
  const int shift = bit % 8;
  uint64_t value = load<uint64_t>(group + (bit / 8)) >> shift;
  if (shift + width > 64) value |= uint64_t{load<uint8_t>(group + (bit / 8) + 8)} << (64 - shift);
  return width == 64 ? value : value & ((uint64_t{1} << width) - 1);
}

/// Four values: a shuffle brings each one's bytes to its lane. WebAssembly cannot shift lanes by different amounts,
/// so a multiplication moves each value to the top of its lane, and one shift brings all four down.
template <int Width, int FirstBit, int... Byte>
U32x4 unpackFour(const char* group, std::integer_sequence<int, Byte...>) {
  constexpr auto bitOf = [](int lane) { return (FirstBit % 8) + (lane * Width); };
  constexpr auto raise = [=](int lane) { return 1U << (32 - Width - (bitOf(lane) % 8)); };
  const auto bytes = load<U8x16>(group + (FirstBit / 8));
  const auto lanes = std::bit_cast<U32x4>(__builtin_shufflevector(bytes, bytes, (bitOf(Byte / 4) / 8) + (Byte % 4)...));
  return (lanes * U32x4{raise(0), raise(1), raise(2), raise(3)}) >> (32 - Width);
}

using Kernel = void (*)(const char* groups, size_t count, uint32_t* out);

template <int Width>
void unpackGroups(const char* group, size_t count, uint32_t* out) {
  constexpr auto kBytes = std::make_integer_sequence<int, 16>();
#pragma clang loop unroll(disable)
  for (; count > 0; --count, group += Width, out += 8) {
    store(out, unpackFour<Width, 0>(group, kBytes));
    store(out + 4, unpackFour<Width, 4 * Width>(group, kBytes));
  }
}

// A value of up to 25 bits lies within four bytes, wherever it starts.
constexpr auto kKernels = []<int... Width>(std::integer_sequence<int, Width...>) {
  return std::array<Kernel, sizeof...(Width)>{unpackGroups<Width + 1>...};
}(std::make_integer_sequence<int, 25>());

template <class T>
void unpackGroupsOfAnyWidth(const char* group, int width, size_t count, T* out) {
  for (; count > 0; --count, group += width) {
    for (int i = 0; i < 8; ++i) *out++ = static_cast<T>(extract(group, i, width));
  }
}

void unpackGroups(const char* group, int width, size_t count, uint32_t* out) {
  if (std::cmp_greater(width, kKernels.size())) return unpackGroupsOfAnyWidth(group, width, count, out);
  kKernels[width - 1](group, count, out);
}

void unpackGroups(const char* group, int width, size_t count, uint64_t* out) {
  unpackGroupsOfAnyWidth(group, width, count, out);
}

/// A group of levels fits in a word: three steps each move the upper half of every field to its own lane.
void unpackGroups(const char* group, int width, size_t count, uint8_t* out) {
  const auto low = [](int bits) { return (uint64_t{1} << bits) - 1; };
  const uint64_t fours = low(4 * width);
  const uint64_t twos = low(2 * width) * 0x0000'0001'0000'0001;
  const uint64_t ones = low(width) * 0x0001'0001'0001'0001;
  for (; count > 0; --count, group += width, out += 8) {
    auto word = load<uint64_t>(group);
    word = (word & fours) | (((word >> (4 * width)) & fours) << 32);
    word = (word & twos) | (((word >> (2 * width)) & twos) << 16);
    store(out, (word & ones) | (((word >> width) & ones) << 8));
  }
}

template <class T>
void unpack(Bytes packed, int width, size_t count, T* out) {
  const size_t groups = (count + 7) / 8;
  if (width == 0) return static_cast<void>(std::fill_n(out, groups * 8, T{0}));
  const auto stride = static_cast<size_t>(width);
  size_t direct = groups;
  if ((groups * stride) + kGroupReach > packed.size()) {
    direct = packed.size() < kGroupReach ? 0 : (packed.size() - kGroupReach) / stride;
  }
  unpackGroups(packed.data(), width, direct, out);
  // The last few groups go through a padded copy, so that no kernel reads past the input.
  for (size_t group = direct; group < groups; ++group) {
    std::array<char, kGroupReach> padded{};
    if (group * stride < packed.size()) packed.copy(padded.data(), stride, group * stride);
    unpackGroups(padded.data(), width, 1, out + (group * 8));
  }
}

}  // namespace

void unpackBits(Bytes packed, int width, size_t count, uint32_t* out) { unpack(packed, width, count, out); }
void unpackBits(Bytes packed, int width, size_t count, uint8_t* out) { unpack(packed, width, count, out); }
void unpackBits(Bytes packed, int width, size_t count, uint64_t* out) { unpack(packed, width, count, out); }

void unpackLegacyLevels(Bytes packed, int width, size_t count, uint8_t* out) {
  size_t bit = 0;
  for (size_t i = 0; i < count; ++i) {
    unsigned level = 0;
    for (int b = 0; b < width; ++b, ++bit) level = (level << 1) | ((byteAt(packed, bit / 8) >> (7 - (bit % 8))) & 1U);
    out[i] = static_cast<uint8_t>(level);
  }
}

}  // namespace floorplan
