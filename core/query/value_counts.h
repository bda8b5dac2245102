#pragma once

#include <string>
#include <vector>

#include "base/buffer.h"

namespace floorplan {

struct CountedValue {
  int64_t hash = 0;
  int64_t count = 0;
  /// Only its first bytes, if it is long.
  std::string value;
  bool isCut = false;

  void fields(this auto& self, auto&& f) {
    f(1, "hash", self.hash);
    f(2, "count", self.count);
    f(3, "value", self.value);
    f(4, "isCut", self.isCut);
  }
};

/// Counts each distinct value, known by a 64-bit hash, until there are too many. From then on the rarer ones are
/// dropped to make room, so counts are lower bounds, and the number of distinct values comes from a HyperLogLog.
class ValueCounts {
 public:
  static constexpr size_t kMostValues = 65'536;
  static constexpr size_t kLongestValue = 200;

  ValueCounts() : slots_(64) { registers_.assign(size_t{1} << kRegisterBits, 0); }

  void add(uint64_t hash, Bytes value, bool isCut, int64_t count);
  void mergeRegisters(Bytes registers, bool isExact);

  bool isExact() const { return isExact_; }
  Bytes registers() const { return registers_.view(); }
  /// All of them while exact; otherwise the most common.
  std::vector<CountedValue> values() const;
  static int64_t estimateDistinct(Bytes registers);

 private:
  static constexpr int kRegisterBits = 14;

  struct Slot {
    uint64_t hash = 0;
    int64_t count = 0;
    uint32_t start = 0;
    uint16_t size = 0;
    bool isCut = false;
  };

  Slot& slotOf(uint64_t hash);
  void rebuild(size_t capacity, int64_t dropUpTo);
  int64_t countAtRank(size_t rank) const;

  std::vector<Slot> slots_;
  size_t used_ = 0;
  Output bytes_;
  Buffer<uint8_t> registers_;
  bool isExact_ = true;
  uint32_t turn_ = 0;
};

}  // namespace floorplan
