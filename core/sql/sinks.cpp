#include "sql/sinks.h"

#include "query/sort_keys.h"
#include "sql/storage.h"
#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan::sql {
namespace {

PartOutput onePiece(Output bytes, int64_t rows) {
  const Range all{0, std::ssize(bytes)};
  return {std::move(bytes), {{rows, all}}};
}

class ResultSink final : public RowSink {
 public:
  explicit ResultSink(const Stage& stage) : stage_(stage) {}

  void add(const Rows& rows) override { output_.batches.push_back(evaluate(stage_.outputs, rows)); }
  PartOutput finish() override { return std::move(output_); }

 private:
  const Stage& stage_;
  PartOutput output_;
};

class LimitSink final : public RowSink {
 public:
  explicit LimitSink(const Stage& stage) : stage_(stage) {}

  void add(const Rows& rows) override {
    const Buffer<uint32_t> wanted = allPositions(std::min<int64_t>(rows.size(), stage_.kept.end - count_));
    appendBatch(bytes_, evaluate(stage_.outputs, Rows(rows, wanted)));
    count_ += std::ssize(wanted);
  }
  bool isSatisfied() const override { return count_ >= stage_.kept.end; }
  PartOutput finish() override { return onePiece(std::move(bytes_), count_); }

 private:
  const Stage& stage_;
  Output bytes_;
  int64_t count_ = 0;
};

class GroupSink final : public RowSink {
 public:
  GroupSink(const Stage& stage, size_t partitions)
      : stage_(stage), grouping_(stage.aggregation), partitions_(partitions) {}

  void add(const Rows& rows) override {
    grouping_->add(rows);
    if (!grouping_->isFull()) return;
    grouping_->deal(partitions_);
    grouping_.emplace(stage_.aggregation);
  }

  PartOutput finish() override {
    grouping_->deal(partitions_);
    grouping_.reset();
    return joinPartitions(partitions_);
  }

 private:
  const Stage& stage_;
  std::optional<Grouping> grouping_;
  std::vector<Output> partitions_;
};

/// Keeps rows with their sort records. Under a LIMIT, it keeps only those that may still be among the first.
class OrderSink final : public RowSink {
 public:
  OrderSink(const Stage& stage, int64_t part) : stage_(stage), nextRow_(part << kRowBits) {
    std::vector<OrderedType> types;
    for (const OrderKey& key : stage.order) {
      keys_.push_back(stored(key.value));
      types.push_back({FieldType::of(*columns_.emplace_back(resultColumn(key.value->type, ""))), key.isDescending});
    }
    builder_.emplace(std::move(types));
  }

  void add(const Rows& rows) override {
    const Batch keys = evaluate(keys_, rows);
    builder_->start(keys.vectors);
    VectorBuilder records(0);
    const Buffer<uint32_t> contenders = findContenders(rows.size(), records);
    if (contenders.empty()) return;
    Batch batch = contenders.size() == rows.size() ? evaluate(stage_.outputs, rows)
                                                   : evaluate(stage_.outputs, Rows(rows, contenders));
    batch.vectors.push_back(records.finish());
    keep(batch);
    if (count_ > 2 * stage_.kept.end) trim();
  }

  bool isSatisfied() const override { return stage_.kept.end == 0; }

  PartOutput finish() override {
    if (count_ > stage_.kept.end) trim();
    PartOutput output = onePiece(std::move(bytes_), count_);
    output.sample = std::move(sample_);
    return output;
  }

 private:
  static constexpr int kRowBits = 36;
  static constexpr int64_t kBytesPerSample = 64 * kKiB;

  [[gnu::noinline]] Buffer<uint32_t> findContenders(size_t size, VectorBuilder& records) {
    const RecordHead worstHead = worst_.empty() ? RecordHead{UINT8_MAX} : RecordHead::of(worst_);
    Buffer<uint32_t> contenders;
    for (uint32_t row = 0; row < size; ++row) {
      const RecordHead head = builder_->head(row);
      if (head.rank == worstHead.rank ? head.prefix > worstHead.prefix : head.rank > worstHead.rank) continue;
      const Bytes record = builder_->record(row, nextRow_++);
      if (!worst_.empty() && record > worst_) continue;
      records.add(record);
      contenders.push(row);
    }
    return contenders;
  }

  void keep(const Batch& batch) {
    const int64_t before = std::ssize(bytes_);
    appendBatch(bytes_, batch);
    count_ += static_cast<int64_t>(batch.size);
    const int64_t samples = (std::ssize(bytes_) / kBytesPerSample) - (before / kBytesPerSample);
    for (int64_t i = 0; i < samples; ++i)
      appendRecord(sample_, batch.vectors.back()->value(i * static_cast<int64_t>(batch.size) / samples));
  }

  void trim() {
    const Batch all = concatenate(readBatches(share(std::exchange(bytes_, {}))));
    const Vector& records = *all.vectors.back();
    const std::vector<uint32_t> order = orderOfRecords(records.strings);
    const std::span best = std::span(order).first(static_cast<size_t>(stage_.kept.end));
    worst_ = records.strings[best.back()];
    count_ = 0;
    sample_.clear();
    keep(take(all, best));
  }

  const Stage& stage_;
  Expressions keys_;
  std::vector<SharedColumn> columns_;
  std::optional<RecordBuilder> builder_;
  int64_t nextRow_;
  Output bytes_;
  Output sample_;
  int64_t count_ = 0;
  /// The record that a row must come before, once enough rows have been seen.
  std::string worst_;
};

}  // namespace

std::unique_ptr<RowSink> newSink(const Stage& stage, int64_t part, size_t partitions) {
  switch (stage.sink) {
    case Sink::Rows: return std::make_unique<LimitSink>(stage);
    case Sink::Order: return std::make_unique<OrderSink>(stage, part);
    case Sink::Result: return std::make_unique<ResultSink>(stage);
    default: return std::make_unique<GroupSink>(stage, partitions);
  }
}

PartOutput joinPartitions(std::span<Output> partitions) {
  PartOutput output;
  for (Output& partition : partitions) {
    const int64_t start = std::ssize(output.bytes);
    output.bytes += std::exchange(partition, {}).view();
    output.pieces.push_back({.bytes = {start, std::ssize(output.bytes)}});
  }
  return output;
}

}  // namespace floorplan::sql
