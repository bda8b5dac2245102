#include "query/sort.h"

#include <xxhash.h>

#include <array>

#include "query/sort_keys.h"

namespace floorplan {
namespace {

/// The records between two bounds. With a limit, the upper bound comes down as better records are found.
class Collector {
 public:
  Collector(const SortPart& part, Output& records)
      : limit_(part.limit.value_or(0)), stride_(std::max(part.stride, 1)), records_(records) {
    const std::vector<Bytes> splitters = splitRecords(part.splitters);
    if (part.band > 0 && std::cmp_less_equal(part.band, splitters.size()))
      lowHead = RecordHead::of(low_ = splitters[part.band - 1]);
    if (std::cmp_less(part.band, splitters.size())) highHead = RecordHead::of(high_ = splitters[part.band]);
  }

  bool samples(int64_t row) const { return stride_ == 1 || XXH64(&row, sizeof row, 0) % stride_ == 0; }

  void offer(Bytes record) {
    if (record < low_) return static_cast<void>(++before);
    if (record >= high_) return;
    appendRecord(records_, record);
    if (++count_ > 2 * limit_ && limit_ > 0) trim();
  }

  void trim() {
    if (limit_ == 0 || count_ <= limit_) return;
    const std::vector<Bytes> sorted = sortRecords({&records_, 1}, limit_ + 1);
    highHead = RecordHead::of(high_ = sorted.back());
    Output kept;
    for (const Bytes record : std::span(sorted).first(limit_)) appendRecord(kept, record);
    records_ = std::move(kept);
    count_ = limit_;
  }

  RecordHead lowHead;
  RecordHead highHead{UINT8_MAX, 0};
  int64_t before = 0;

 private:
  size_t limit_;
  uint32_t stride_;
  Output& records_;
  size_t count_ = 0;
  std::string low_;
  std::string high_ = "\xff";
};

[[gnu::noinline]] void collect(const Batch& batch, Scanner& scanner, RecordBuilder& builder, Collector& collector) {
  builder.start(batch.vectors);
  for (size_t row = 0; row < batch.size; ++row) {
    const RecordHead head = builder.head(row);
    if (head > collector.highHead) continue;
    if (head < collector.lowHead) {
      ++collector.before;
      continue;
    }
    const int64_t number = scanner.rowAt(row);
    if (collector.samples(number)) collector.offer(builder.record(row, number));
  }
}

Task<> sortGroup(const Table& table, const Group& group, std::span<const SortKey> keys, RowRuns runs,
                 Collector& collector) {
  RecordBuilder builder(table, keys);
  for (Scanner scanner(table, group, builder.fields(), std::move(runs)); scanner.next();) {
    collect(co_await scanner.readAll(), scanner, builder, collector);
    co_await yieldToHost();
  }
}

}  // namespace

Task<int64_t> collectSortRecords(const Table& table, std::span<const SortKey> keys, std::span<const Range> rows,
                                 SortPart part, Output& records) {
  const RecordBuilder builder(table, keys);
  Collector collector(part, records);
  co_await scanGroups(table, builder.fields(), rows, [&](const Group& group, RowRuns runs) {
    return sortGroup(table, group, keys, std::move(runs), collector);
  });
  collector.trim();
  co_return collector.before;
}

}  // namespace floorplan
