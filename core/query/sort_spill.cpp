#include "query/sort_spill.h"

#include "query/sort_keys.h"
#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan {
namespace {

VectorPtr recordsOf(RecordBuilder& builder, std::span<const VectorPtr> keys, std::span<const Range> rows) {
  VectorBuilder records(0);
  builder.start(keys);
  for (size_t position = 0; const Range run : rows) {
    for (int64_t row = run.start; row < run.end; ++row) records.add(builder.record(position++, row));
  }
  return records.finish();
}

[[gnu::noinline]] std::vector<Buffer<uint32_t>> rowsByBand(const Vector& records, std::span<const Bytes> splitters) {
  // A record's first eight bytes nearly always decide, and compare faster as a number.
  const auto isBefore = [](Bytes a, Bytes b) {
    const uint64_t x = std::byteswap(load<uint64_t>(a));
    const uint64_t y = std::byteswap(load<uint64_t>(b));
    return x != y ? x < y : a < b;
  };
  std::vector<Buffer<uint32_t>> bands(splitters.size() + 1);
  for (uint32_t row = 0; row < records.size; ++row)
    bands[std::ranges::upper_bound(splitters, records.strings[row], isBefore) - splitters.begin()].push(row);
  return bands;
}

}  // namespace

Task<std::vector<BandPart>> dealToBands(const Table& table, std::span<const SortKey> keys,
                                        std::span<const TableField> fields, const RowSet& rows, Bytes splitters,
                                        Output& out) {
  RecordBuilder builder(table, keys);
  std::vector<TableField> read(fields.begin(), fields.end());
  for (const TableField key : builder.fields()) {
    if (!std::ranges::contains(read, key)) read.push_back(key);
  }
  Batch batch = concatenate(co_await gather(table, read, rows, {.purpose = Purpose::Gather}));
  std::vector<VectorPtr> keyVectors;
  for (const TableField key : builder.fields())
    keyVectors.push_back(batch.vectors[std::ranges::find(read, key) - read.begin()]);
  batch.vectors.resize(fields.size());
  batch.vectors.push_back(recordsOf(builder, keyVectors, rows.runs));
  co_return co_await dealBatch(batch, splitters, out);
}

Task<std::vector<BandPart>> dealBatch(const Batch& batch, Bytes splitters, Output& out) {
  std::vector<BandPart> parts;
  for (const Buffer<uint32_t>& band : rowsByBand(*batch.vectors.back(), splitRecords(splitters))) {
    const int64_t start = std::ssize(out);
    if (!band.empty()) appendBatch(out, take(batch, band));
    parts.push_back({std::ssize(band), {start, std::ssize(out)}});
    co_await yieldToHost();
  }
  co_return parts;
}

SortedBand sortBand(std::span<const Output> parts, Range kept) {
  std::vector<Batch> batches;
  for (const Output& part : parts) std::ranges::move(readBatches({nullptr, part.view()}), std::back_inserter(batches));
  Batch batch = concatenate(batches);
  const VectorPtr records = std::move(batch.vectors.back());
  batch.vectors.pop_back();
  const std::vector<uint32_t> order = orderOfRecords(records->strings);
  kept = kept.within({0, std::ssize(order)});
  const std::span positions =
      std::span(order).subspan(static_cast<size_t>(kept.start), static_cast<size_t>(kept.size()));
  SortedBand band{take(batch, positions)};
  for (const uint32_t position : positions) band.rows.push_back(rowOfRecord(records->strings[position]));
  return band;
}

}  // namespace floorplan
