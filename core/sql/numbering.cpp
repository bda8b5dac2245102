#include "sql/numbering.h"

#include <xxhash.h>

namespace floorplan::sql {

uint64_t hashOf(Bytes bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

uint32_t Numbering::of(Bytes key) {
  const uint32_t before = size_;
  const uint32_t number = find(hashOf(key), [&](uint32_t known) {
    return key == Bytes(bytes_.data() + texts_[known].start, texts_[known].size);
  });
  if (number < before) return number;
  texts_.resize(size_);
  texts_[number] = {static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(key.size())};
  bytes_ += key;
  return number;
}

void Numbering::grow() {
  // A small table grows in large steps, since moving its keys costs more than its memory.
  constexpr int kSmallShift = 48;
  const Buffer<Slot> old = std::move(slots_);
  shift_ -= shift_ > kSmallShift ? 2 : 1;
  slots_.assign(uint64_t{1} << (64 - shift_), {});
  for (const Slot slot : old) {
    if (slot.number == kNone) continue;
    size_t at = homeOf(slot.key);
    while (slots_[at].number != kNone) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace floorplan::sql
