#pragma once

#include "base/buffer.h"

namespace floorplan::sql {

/// A hash table that gives keys the numbers 0, 1, 2 and so on, in the order that it first meets them.
class Numbering {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  Numbering() { slots_.assign(uint64_t{1} << (64 - shift_), {}); }

  uint32_t size() const { return size_; }
  size_t memory() const { return slots_.memory() + bytes_.memory() + texts_.memory(); }

  /// One table takes only numbers, or only bytes.
  uint32_t of(uint64_t key) {
    return find(key, [](uint32_t) { return true; });
  }
  uint32_t of(Bytes key);
  /// For a key that the caller keeps track of itself, in a place that starts as `kNone`.
  uint32_t ofPlace(uint32_t& place) { return place == kNone ? place = size_++ : place; }
  /// Null is a key of its own.
  uint32_t ofNull() { return ofPlace(null_); }

 private:
  struct [[gnu::packed]] Slot {
    uint64_t key = 0;
    uint32_t number = kNone;
  };

  size_t homeOf(uint64_t key) const {
    return static_cast<size_t>(((key ^ (key >> 29)) * 0x9E37'79B9'7F4A'7C15) >> shift_);
  }

  uint32_t find(uint64_t key, auto isSame) {
    for (size_t at = homeOf(key);; at = (at + 1) & (slots_.size() - 1)) {
      const Slot slot = slots_[at];
      if (slot.number == kNone) return insert(at, key);
      if (slot.key == key && isSame(slot.number)) return slot.number;
    }
  }

  uint32_t insert(size_t at, uint64_t key) {
    slots_[at] = {key, size_};
    if (size_ > slots_.size() / 2) grow();
    return size_++;
  }

  void grow();

  int shift_ = 58;
  Buffer<Slot> slots_;
  uint32_t size_ = 0;
  uint32_t null_ = kNone;
  /// Where each key of bytes is in `bytes_`, by its number.
  struct Text {
    uint32_t start;
    uint32_t size;
  };
  Buffer<Text> texts_;
  Output bytes_;
};

uint64_t hashOf(Bytes bytes);

}  // namespace floorplan::sql
