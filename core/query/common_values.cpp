#include "query/common_values.h"

#include "base/compact_sort.h"

namespace floorplan {

bool CommonValues::isWorthCounting(std::span<const CountedValue> candidates, int64_t total) {
  return std::ranges::any_of(
      candidates, [&](const CountedValue& value) { return value.count > total / static_cast<int64_t>(kBuckets); });
}

CommonValues::CommonValues(std::vector<CountedValue> candidates)
    : candidates_(std::move(candidates)), firstCandidate_(kBuckets) {
  const auto bucketOf = [](const CountedValue& value) { return static_cast<uint64_t>(value.hash) % kBuckets; };
  compactSort(candidates_, bucketOf);
  for (size_t i = candidates_.size(); i-- > 0;) {
    candidates_[i].count = 0;
    firstCandidate_[bucketOf(candidates_[i])] = static_cast<uint32_t>(i + 1);
  }
  buckets_.assign(kBuckets, 0);
}

void CommonValues::add(uint64_t hash, int64_t count) {
  const size_t bucket = hash % kBuckets;
  for (size_t next = firstCandidate_[bucket]; next > 0 && next <= candidates_.size(); ++next) {
    CountedValue& candidate = candidates_[next - 1];
    if (static_cast<uint64_t>(candidate.hash) % kBuckets != bucket) break;
    if (static_cast<uint64_t>(candidate.hash) != hash) continue;
    candidate.count += count;
    return;
  }
  buckets_[bucket] += count;
}

void CommonValues::merge(const Recount& other) {
  for (size_t i = 0; i < candidates_.size(); ++i) candidates_[i].count += other.counts.at(i);
  for (size_t i = 0; i < kBuckets; ++i) buckets_[i] += load<int64_t>(&other.buckets.at(i * sizeof(int64_t)));
}

Recount CommonValues::recount() const {
  Recount recount{.buckets = std::string(buckets_.view())};
  for (const CountedValue& candidate : candidates_) recount.counts.push_back(candidate.count);
  return recount;
}

std::vector<CountedValue> CommonValues::certain() const {
  std::vector<CountedValue> values = candidates_;
  const int64_t fullest = std::ranges::max(buckets_);
  std::erase_if(values, [&](const CountedValue& value) { return value.count < fullest; });
  return values;
}

}  // namespace floorplan
