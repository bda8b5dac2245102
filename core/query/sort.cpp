#include "query/sort.h"

#include <xxhash.h>

#include <array>

#include "column/key.h"
#include "query/sort_records.h"

namespace floorplan {
namespace {

enum Rank : uint8_t { HasValue, IsNull, IsLost };

/// The first eight bytes of a key: equal values have equal prefixes, and a lesser value never has a greater one.
void prefixesOf(const ValueType& type, const Values& values, size_t first, size_t count, Buffer<uint64_t>& prefixes) {
  prefixes.resize(count);
  if (hasNumericKey(type)) return numericKeys(type, values, first, count, prefixes.data());
  Output scratch;
  for (size_t i = 0; i < count; ++i) {
    std::array<char, 8> bytes{};
    keyOf(type, values[first + i], scratch).copy(bytes.data(), bytes.size());
    prefixes[i] = std::byteswap(load<uint64_t>(bytes.data()));
  }
}

/// Zeros are escaped and two end the key, so that a shorter key is less than any that it starts.
void appendTerminated(Output& record, Bytes key) {
  for (size_t at = 0; (at = key.find('\0')) != Bytes::npos; key.remove_prefix(at + 1))
    (record += key.substr(0, at + 1)).push(1);
  (record += key) += Bytes("\0\0", 2);
}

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

/// One row group's rows. Most are settled by the head of their record, and the rest of it is built only for the others.
class GroupSort {
 public:
  GroupSort(const Table& table, const Group& group, std::span<const SortKey> keys, Collector& collector)
      : table_(table), group_(group), keys_(keys), collector_(collector), slices_(keys.size()) {}

  Task<> run(std::span<const int> columns, RowRuns runs) {
    std::deque<LeafReader> readers;
    for (const SortKey& key : keys_) {
      readers.emplace_back(table_, group_, wholeColumn(table_, key.column), runs, Purpose::Scan);
      types_.push_back(&leafOf(table_, wholeColumn(table_, key.column)).type);
    }
    const int64_t batchSize = batchRows(table_, group_, columns);
    for (std::span<Range> rest = runs; !rest.empty();) {
      batch_ = takeRows(rest, batchSize);
      for (size_t k = 0; k < keys_.size(); ++k) slices_[k] = co_await readers[k].read(batch_);
      sortBatch();
      co_await yieldToHost();
    }
  }

 private:
  void sortBatch() {
    cursors_.clear();
    for (const Slice& slice : std::span(slices_).subspan(1)) cursors_.emplace_back(slice);
    cursorsAt_ = run_ = runStart_ = 0;
    size_t position = 0;
    for (const Segment& segment : slices_[0].segments()) {
      sortSegment(segment, position);
      position += segment.rows;
    }
  }

  [[gnu::noinline]] void sortSegment(const Segment& segment, size_t position) {
    const Page* page = segment.page.get();
    const bool isIndexed = page && page->isIndexed;
    if (isIndexed && page->values != dictionary_)
      prefixesOf(*types_[0], *page->values, 0, page->values->count, prefixes_);
    if (page && !isIndexed) prefixesOf(*types_[0], *page->values, segment.firstValue, segment.valueCount, prefixes_);
    if (page) dictionary_ = isIndexed ? page->values : nullptr;
    const uint64_t flip = keys_[0].descending ? UINT64_MAX : 0;
    const uint32_t* indices = isIndexed ? page->indices.data() + segment.firstValue : nullptr;
    const uint64_t* prefixes = prefixes_.data();
    for (size_t row = 0, value = 0; row < segment.rows; ++row) {
      RecordHead head{page ? IsNull : IsLost, 0};
      if (page && page->definition(segment.begin + row) == page->maxDefinition) {
        head = {HasValue, prefixes[indices ? indices[value] : value] ^ flip};
        ++value;
      }
      if (head > collector_.highHead) continue;
      if (head < collector_.lowHead)
        ++collector_.before;
      else
        offer(head, head.rank == HasValue ? page->value(segment.firstValue + value - 1) : Bytes(), position + row);
    }
  }

  int64_t rowAt(size_t position) {
    while (std::cmp_greater_equal(position - runStart_, batch_[run_].size()))
      runStart_ += static_cast<size_t>(batch_[run_++].size());
    return group_.rows.start + batch_[run_].start + static_cast<int64_t>(position - runStart_);
  }

  void appendKey(size_t k, Bytes value) {
    const size_t start = record_.size();
    const Bytes key = keyOf(*types_[k], value, scratch_);
    types_[k]->comparesAsBytes() ? appendTerminated(record_, key) : record_.append(key);
    if (!keys_[k].descending) return;
    for (char& byte : std::span(record_).subspan(start)) byte = static_cast<char>(~byte);
  }

  [[gnu::noinline]] void offer(RecordHead head, Bytes value, size_t position) {
    const int64_t row = rowAt(position);
    if (!collector_.samples(row)) return;
    record_.assign(1, static_cast<char>(head.rank));
    record_ += bytesOf(std::byteswap(head.prefix));
    if (head.rank == HasValue && !hasNumericKey(*types_[0])) appendKey(0, value);
    for (size_t k = 1; Cursor& cursor : cursors_) {
      for (size_t skipped = cursorsAt_; skipped < position; ++skipped) cursor.skipRow();
      const Rank rank = !cursor.hasEntry() ? IsLost : cursor.hasValue() ? HasValue : IsNull;
      record_.push(static_cast<char>(rank));
      if (rank == HasValue) appendKey(k, cursor.value());
      ++k;
    }
    cursorsAt_ = position;
    collector_.offer((record_ += bytesOf(std::byteswap(row))).view());
  }

  const Table& table_;
  const Group& group_;
  std::span<const SortKey> keys_;
  Collector& collector_;
  std::vector<const ValueType*> types_;

  RowRuns batch_;
  std::vector<Slice> slices_;
  /// Of the keys after the first, which move only when a record is built.
  std::vector<Cursor> cursors_;
  size_t cursorsAt_ = 0;
  size_t run_ = 0;
  size_t runStart_ = 0;

  std::shared_ptr<const Values> dictionary_;
  Buffer<uint64_t> prefixes_;
  Output record_;
  Output scratch_;
};

Task<> sortGroup(const Table& table, const Group& group, std::span<const SortKey> keys, std::span<const int> columns,
                 RowRuns runs, Collector& collector) {
  co_await GroupSort(table, group, keys, collector).run(columns, std::move(runs));
}

}  // namespace

Task<int64_t> collectSortRecords(const Table& table, std::span<const SortKey> keys, std::span<const Range> rows,
                                 SortPart part, Output& records) {
  if (keys.empty()) fail(Cause::BadQuery, "A sort needs a column.");
  std::vector<int> columns;
  for (const SortKey& key : keys) columns.push_back(key.column);
  Collector collector(part, records);
  co_await scanGroups(table, columns, rows, [&](const Group& group, RowRuns runs) {
    return sortGroup(table, group, keys, columns, std::move(runs), collector);
  });
  collector.trim();
  co_return collector.before;
}

}  // namespace floorplan
