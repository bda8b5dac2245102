#include "query/value_counts.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace floorplan {
namespace {

/// Once values are being dropped, a table small enough for the processor's cache finds the common ones as well.
constexpr size_t kCandidates = 1024;

}  // namespace

ValueCounts::Slot& ValueCounts::slotOf(uint64_t hash) {
  const size_t mask = slots_.size() - 1;
  size_t at = static_cast<size_t>(hash) & mask;
  while (slots_[at].count != 0 && slots_[at].hash != hash) at = (at + 1) & mask;
  return slots_[at];
}

void ValueCounts::rebuild(size_t capacity, int64_t dropUpTo) {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(capacity));
  const Output oldBytes = std::exchange(bytes_, {});
  used_ = 0;
  for (Slot slot : old) {
    if (slot.count <= dropUpTo) continue;
    const Bytes value = oldBytes.view().substr(slot.start, slot.size);
    slot.start = static_cast<uint32_t>(bytes_.size());
    bytes_ += value;
    slotOf(slot.hash) = slot;
    ++used_;
  }
}

int64_t ValueCounts::countAtRank(size_t rank) const {
  std::vector<int64_t> counts;
  for (const Slot& slot : slots_) {
    if (slot.count > 1) counts.push_back(-slot.count);
  }
  if (counts.size() <= rank) return 1;
  std::ranges::sort(counts);
  return -counts[rank];
}

void ValueCounts::add(uint64_t hash, Bytes value, bool isCut, int64_t count) {
  uint8_t& longest = registers_[static_cast<size_t>(hash >> (64 - kRegisterBits))];
  longest = std::max(longest, static_cast<uint8_t>(std::countl_zero((hash << kRegisterBits) | 1) + 1));
  Slot& slot = slotOf(hash);
  if (slot.count != 0) return static_cast<void>(slot.count += count);
  // A common value comes round again soon, so most newcomers can be turned away. The turns are pseudo-random.
  turn_ = (turn_ * 1'664'525) + 1'013'904'223;
  if (!isExact_ && count == 1 && turn_ >> 28 != 0) return;
  const Bytes kept = cutAtCharacter(value, kLongestValue);
  slot = {hash, count, static_cast<uint32_t>(bytes_.size()), static_cast<uint16_t>(kept.size()),
          isCut || kept.size() < value.size()};
  bytes_ += kept;
  if (++used_ > (isExact_ ? kMostValues : 4 * kCandidates)) {
    isExact_ = false;
    rebuild(16 * kCandidates, countAtRank(kCandidates));
  } else if (used_ * 2 > slots_.size()) {
    rebuild(slots_.size() * 2, 0);
  }
}

void ValueCounts::mergeRegisters(Bytes registers, bool isExact) {
  for (size_t i = 0; i < std::min(registers.size(), registers_.size()); ++i)
    registers_[i] = std::max(registers_[i], byteAt(registers, i));
  isExact_ &= isExact;
}

std::vector<CountedValue> ValueCounts::values() const {
  const int64_t dropUpTo = isExact_ ? 0 : countAtRank(kCandidates);
  std::vector<CountedValue> values;
  for (const Slot& slot : slots_) {
    if (slot.count <= dropUpTo) continue;
    values.push_back({static_cast<int64_t>(slot.hash), slot.count,
                      std::string(bytes_.view().substr(slot.start, slot.size)), slot.isCut});
  }
  return values;
}

int64_t ValueCounts::estimateDistinct(Bytes registers) {
  const auto size = static_cast<double>(registers.size());
  double sum = 0;
  for (size_t i = 0; i < registers.size(); ++i) sum += std::ldexp(1.0, -byteAt(registers, i));
  // It is asked only beyond kMostValues, where the raw estimate needs no correction for small counts.
  return std::llround(0.7213 / (1 + (1.079 / size)) * size * size / sum);
}

}  // namespace floorplan
