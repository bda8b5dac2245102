#include "write/row_groups.h"

#include <numeric>

#include "thrift/writer.h"
#include "vector/reshape.h"
#include "write/bloom_writer.h"
#include "write/chunk_writer.h"
#include "write/partial_rows.h"

namespace floorplan {
namespace {

constexpr int64_t kMostGroupRows = 1 << 20;

using GroupRows = std::vector<Batch>;

Batch rowsOf(const Batch& batch, size_t begin, size_t count) {
  if (count == batch.size) return batch;
  Buffer<uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), static_cast<uint32_t>(begin));
  return take(batch, rows);
}

/// Takes the rows of batches from their front.
class RowQueue {
 public:
  explicit RowQueue(std::span<const Batch> batches) : batches_(batches) {}

  GroupRows take(size_t count) {
    GroupRows taken;
    while (count > 0) {
      const size_t some = std::min(count, batches_[0].size - used_);
      if (some > 0) taken.push_back(rowsOf(batches_[0], used_, some));
      count -= some;
      used_ += some;
      if (used_ < batches_[0].size) continue;
      batches_ = batches_.subspan(1);
      used_ = 0;
    }
    return taken;
  }

 private:
  std::span<const Batch> batches_;
  size_t used_ = 0;
};

class GroupWriter {
 public:
  GroupWriter(std::span<const SharedColumn> columns, const Labels& labels, const WriteOptions& options, bool isPartial)
      : columns_(columns),
        targets_(isPartial ? partialColumns(columns) : std::vector(columns.begin(), columns.end())),
        labels_(labels),
        options_(options) {}

  Task<> write(const GroupRows& batches, int64_t rows) {
    GroupRecord& group = records_.groups.emplace_back(rows);
    if (!options_.sorting.empty()) group.sorting = options_.sorting;
    for (size_t c = 0; c < targets_.size(); ++c) co_await writeColumn(c, batches, group);
    for (ChunkRecord& chunk : group.chunks) {
      if (chunk.meta.bloomFilterOffset) *chunk.meta.bloomFilterOffset += std::ssize(bytes_);
    }
    bytes_ += filters_.view();
    filters_.clear();
  }

  WrittenGroups finish() {
    records_.size = std::ssize(bytes_);
    return {std::move(bytes_), thrift::serialize(records_)};
  }

 private:
  Task<> writeColumn(size_t column, const GroupRows& batches, GroupRecord& group) {
    const bool isAdded = column == columns_.size();
    std::vector<VectorPtr> vectors;
    for (const Batch& batch : batches)
      vectors.push_back(isAdded ? namesOfLostCells(columns_, batch) : batch.vectors[column]);
    const std::vector<ShreddedLeaf> shredded = shred(*targets_[column], concatenate(vectors));
    for (size_t i = 0; i < shredded.size(); ++i) {
      const Leaf& leaf = targets_[column]->leaves[i];
      const DictionarySpan labels = isAdded ? DictionarySpan() : labels_.of(columns_[column]->leaves[i]);
      const EncodedValues values(leaf, shredded[i].values, labels, options_);
      ChunkRecord chunk = co_await writeChunk(bytes_, leaf, shredded[i], values, options_.compression, kept_);
      if (std::ranges::contains(options_.bloomLeaves, std::ssize(group.chunks))) addFilter(leaf, values, chunk.meta);
      group.chunks.push_back(std::move(chunk));
    }
  }

  void addFilter(const Leaf& leaf, const EncodedValues& values, ColumnMetaData& meta) {
    meta.bloomFilterOffset = std::ssize(filters_);
    writeBloomFilter(filters_, leaf.type, values.entries() ? *values.entries() : values.all().flat);
    meta.bloomFilterLength = static_cast<int32_t>(std::ssize(filters_) - *meta.bloomFilterOffset);
  }

  std::span<const SharedColumn> columns_;
  std::vector<SharedColumn> targets_;
  const Labels& labels_;
  const WriteOptions& options_;
  Output bytes_;
  /// Those of the group that is being written.
  Output filters_;
  GroupRecords records_;
  KeptBytes kept_;
};

int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

}  // namespace

Task<WrittenGroups> writeRowGroups(std::span<const SharedColumn> columns, std::span<const Batch> batches,
                                   const Labels& labels, WriteOptions options, bool isPartial) {
  int64_t left = 0;
  for (const Batch& batch : batches) left += static_cast<int64_t>(batch.size);
  if (left == 0) co_return WrittenGroups{};
  const int64_t groupRows =
      std::max<int64_t>(options.groupRows.value_or(divideUp(left, divideUp(left, kMostGroupRows))), 1);
  GroupWriter writer(columns, labels, options, isPartial);
  for (RowQueue queue(batches); left > 0; left -= groupRows) {
    const int64_t rows = std::min(left, groupRows);
    co_await writer.write(queue.take(static_cast<size_t>(rows)), rows);
  }
  co_return writer.finish();
}

}  // namespace floorplan
