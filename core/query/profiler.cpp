#include "query/profiler.h"

#include <xxhash.h>

#include <algorithm>

#include "column/key.h"

namespace floorplan {
namespace {

/// Counts one row group's dictionary indices, so that each entry reaches the profiler once.
template <class Counter>
class DictionaryTally {
 public:
  explicit DictionaryTally(Counter& profiler) : profiler_(profiler) {}

  [[gnu::noinline]] void add(const Segment& segment) {
    const Page& page = *segment.page;
    if (page.values != dictionary_ || counted_ > INT32_MAX) {
      flush();
      dictionary_ = page.values;
      counts_.assign(dictionary_->count, 0);
    }
    uint32_t* counts = counts_.data();
    for (const uint32_t index : std::span(page.indices).subspan(segment.firstValue, segment.valueCount))
      ++counts[index];
    counted_ += static_cast<int64_t>(segment.valueCount);
  }

  void flush() {
    for (size_t i = 0; i < counts_.size(); ++i) {
      if (counts_[i] > 0) profiler_.add((*dictionary_)[i], counts_[i]);
    }
    counted_ = 0;
  }

 private:
  Counter& profiler_;
  std::shared_ptr<const Values> dictionary_;
  Buffer<uint32_t> counts_;
  int64_t counted_ = 0;
};

template <class Counter>
Task<> profileGroup(const Table& table, const Group& group, int column, RowRuns runs, Counter& profiler) {
  LeafReader reader(table, group, wholeColumn(table, column), runs, Purpose::Scan);
  DictionaryTally tally(profiler);
  const int64_t batchSize = batchRows(table, group, {&column, 1});
  for (std::span<Range> rest = runs; !rest.empty();) {
    const RowRuns batch = takeRows(rest, batchSize);
    const Slice slice = co_await reader.read(batch);
    for (const Segment& segment : slice.segments()) {
      const auto missing = static_cast<int64_t>(segment.rows - segment.valueCount);
      profiler.addMissing(segment.loss ? 0 : missing, segment.loss ? missing : 0);
      if (segment.loss) continue;
      if (segment.page->isIndexed) {
        tally.add(segment);
        continue;
      }
      for (size_t i = 0; i < segment.valueCount; ++i) profiler.add((*segment.page->values)[segment.firstValue + i], 1);
    }
    co_await yieldToHost();
  }
  tally.flush();
}

/// One to one, so that no two numbers are ever taken for the same.
uint64_t scatter(uint64_t key) {
  key = (key ^ (key >> 32)) * 0x9E37'79B9'7F4A'7C15;
  key = (key ^ (key >> 29)) * 0xBF58'476D'1CE4'E5B9;
  return key ^ (key >> 32);
}

uint64_t hashOf(const ValueType& type, Bytes value, Output& scratch) {
  if (hasNumericKey(type)) return scatter(numericKey(type, value));
  const Bytes key = keyOf(type, value, scratch);
  return XXH64(key.data(), key.size(), 0);
}

struct Recounter {
  const ValueType& type;
  CommonValues& common;
  Output scratch;

  void add(Bytes value, int64_t count) { common.add(hashOf(type, value, scratch), count); }
  void addMissing(int64_t, int64_t) {}
};

}  // namespace

Profiler::Profiler(const ValueType& type)
    : type_(type), hasHistogram_(type.isNumber() || type.isTemporal()), histogram_(type) {}

void Profiler::addToSum(double number) {
  const double sum = totals_.sum + number;
  if (std::isfinite(sum))
    sumError_ += std::abs(totals_.sum) >= std::abs(number) ? totals_.sum - sum + number : number - sum + totals_.sum;
  totals_.sum = sum;
}

void Profiler::add(Bytes value, int64_t count) {
  totals_.count += count;
  counts_.add(hashOf(type_, value, scratch_), value, false, count);
  const double number = hasHistogram_ ? asDouble(type_, value) : NAN;
  if (hasHistogram_) addToSum(number * static_cast<double>(count));
  // The histogram keeps the extremes of what it counts.
  if (std::isfinite(number))
    histogram_.add(value, number, count);
  else
    totals_.extremes.add(type_, value);
}

void Profiler::addMissing(int64_t nulls, int64_t lost) {
  totals_.nulls += nulls;
  totals_.lost += lost;
}

void Profiler::merge(const PartialProfile& other) {
  totals_.count += other.count;
  addMissing(other.nulls, other.lost);
  addToSum(other.sum);
  totals_.extremes.add(type_, other.extremes);
  histogram_.merge(other.bins, other.binExponent);
  counts_.mergeRegisters(other.registers, other.isExact);
  for (const CountedValue& value : other.values)
    counts_.add(static_cast<uint64_t>(value.hash), value.value, value.isCut, value.count);
}

PartialProfile Profiler::partial() const {
  PartialProfile partial = totals_;
  partial.sum += sumError_;
  partial.bins = histogram_.bins();
  partial.binExponent = histogram_.exponent();
  for (const HistogramBin& bin : partial.bins) partial.extremes.add(type_, bin.values);
  partial.values = counts_.values();
  partial.registers = counts_.registers();
  partial.isExact = counts_.isExact();
  return partial;
}

Task<PartialProfile> profileRows(const Table& table, int column, std::span<const Range> rows) {
  Profiler profiler(leafOf(table, wholeColumn(table, column)).type);
  co_await scanGroups(table, {&column, 1}, rows, [&](const Group& group, RowRuns runs) {
    return profileGroup(table, group, column, std::move(runs), profiler);
  });
  co_return profiler.partial();
}

Task<> recountRows(const Table& table, int column, std::span<const Range> rows, CommonValues& common) {
  Recounter recounter{leafOf(table, wholeColumn(table, column)).type, common};
  co_await scanGroups(table, {&column, 1}, rows, [&](const Group& group, RowRuns runs) {
    return profileGroup(table, group, column, std::move(runs), recounter);
  });
}

}  // namespace floorplan
