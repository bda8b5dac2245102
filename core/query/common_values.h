#pragma once

#include "query/value_counts.h"

namespace floorplan {

/// Past `ValueCounts::kMostValues`, one pass can only suggest which values are the commonest. A second pass counts
/// those candidates exactly, and tallies all other values in buckets by their hash. No other value can be more common
/// than the fullest bucket, so the candidates that reach it are certainly the commonest.
struct Recount {
  /// In the order of the candidates.
  std::vector<int64_t> counts;
  /// 64-bit counts.
  std::string buckets;

  void fields(this auto& self, auto&& f) {
    f(1, "counts", self.counts);
    f(2, "buckets", self.buckets);
  }
};

class CommonValues {
 public:
  /// Whether any of the candidates may be common enough to stand above the buckets, among `total` values.
  static bool isWorthCounting(std::span<const CountedValue> candidates, int64_t total);

  explicit CommonValues(std::vector<CountedValue> candidates);

  void add(uint64_t hash, int64_t count);
  void merge(const Recount& other);
  Recount recount() const;
  std::vector<CountedValue> certain() const;

 private:
  static constexpr size_t kBuckets = 1 << 15;

  std::vector<CountedValue> candidates_;
  /// For each bucket, the position of its first candidate plus one, or 0. Candidates are in the order of their buckets.
  std::vector<uint32_t> firstCandidate_;
  Buffer<int64_t> buckets_;
};

}  // namespace floorplan
