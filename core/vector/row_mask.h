#pragma once

#include <bit>

#include "base/buffer.h"
#include "base/simd.h"

namespace floorplan {

/// Some of a batch's rows, as a bit for each.
class RowMask {
 public:
  RowMask(size_t size, bool isSet) : size_(size) {
    words_.assign((size + 63) / 64, isSet ? UINT64_MAX : 0);
    trim();
  }

  /// From a byte for each row. It reads into the buffer's slack.
  explicit RowMask(const Buffer<uint8_t>& bytes) : size_(bytes.size()), words_((size_ + 63) / 64) {
    char* to = reinterpret_cast<char*>(words_.data());
    for (size_t at = 0; at < words_.size() * 64; at += 16)
      store(to + (at / 8), static_cast<uint16_t>(simd::bitsOf(load<simd::U8x16>(bytes.data() + at) != 0)));
    trim();
  }

  RowMask copy() const {
    RowMask other(size_, false);
    other |= *this;
    return other;
  }

  size_t size() const { return size_; }
  std::span<const uint64_t> words() const { return words_; }
  bool any() const { return std::ranges::any_of(words_, std::identity()); }
  void set(size_t row) { words_[row / 64] |= uint64_t{1} << (row % 64); }

  size_t count() const {
    size_t count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  void operator&=(const RowMask& other) { combine(other, std::bit_and()); }
  void operator|=(const RowMask& other) { combine(other, std::bit_or()); }
  void operator-=(const RowMask& other) {
    combine(other, [](uint64_t own, uint64_t its) { return own & ~its; });
  }

  void forEach(auto visit) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t bits = words_[i]; bits != 0; bits &= bits - 1) visit((i * 64) + std::countr_zero(bits));
    }
  }

 private:
  void trim() {
    if (size_ % 64 != 0) words_[size_ / 64] &= (uint64_t{1} << (size_ % 64)) - 1;
  }

  void combine(const RowMask& other, auto operation) {
    std::ranges::transform(words_, other.words_, words_.begin(), operation);
  }

  size_t size_;
  Buffer<uint64_t> words_;
};

}  // namespace floorplan
