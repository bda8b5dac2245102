#include "write/parquet_file.h"

#include <algorithm>

#include "base/json_writer.h"
#include "check/chunk_check.h"
#include "format/footer_writer.h"
#include "format/statistics.h"
#include "thrift/writer.h"
#include "vector/shred.h"
#include "write/chunk_writer.h"
#include "write/key_values.h"

namespace floorplan {
namespace {

constexpr Bytes kRepairKey = "floorplan.repair";

struct CheckedChunk {
  const Leaf* target;
  int leaf;
  std::optional<PageMap> map;
  CheckResult result;
};

/// Only what the check has borne out is carried over, with offsets from the pages themselves.
ColumnMetaData copiedMetadata(const Chunk& chunk, const Leaf& leaf, const CheckedChunk& checked, Range bytes,
                              int64_t offset) {
  const PageMap& map = *checked.map;
  ColumnMetaData meta{.type = leaf.type.physical,
                      .encodings = chunk.meta.encodings,
                      .codec = chunk.meta.codec,
                      .numValues = map.values,
                      .totalUncompressedSize = chunk.meta.totalUncompressedSize,
                      .totalCompressedSize = bytes.size()};
  meta.pathInSchema.emplace(leaf.names.begin(), leaf.names.end());
  meta.dataPageOffset = offset + map.pages[0].bytes.start - bytes.start;
  if (map.dictionary) meta.dictionaryPageOffset = offset;
  meta.encodingStats = chunk.meta.encodingStats;
  const Bounds bounds = boundsOf(chunk);
  if (!chunk.meta.statistics || std::ranges::contains(checked.result.findings, Cause::WrongStatistics, &Finding::cause))
    return meta;
  meta.statistics = {.nullCount = bounds.nulls, .nanCount = bounds.nans};
  if (!bounds.min || leaf.type.kind == Kind::Int96) return meta;
  meta.statistics->minValue = bounds.min;
  meta.statistics->maxValue = bounds.max;
  meta.statistics->isMinValueExact = chunk.meta.statistics->isMinValueExact;
  meta.statistics->isMaxValueExact = chunk.meta.statistics->isMaxValueExact;
  return meta;
}

/// Wrong statistics can be left behind and strings stay as they are, but anything else is re-encoded.
bool isSound(const CheckedChunk& checked) {
  const auto isHarmless = [](const Finding& finding) {
    return finding.cause == Cause::WrongStatistics || finding.cause == Cause::InvalidUtf8 ||
           finding.cause == Cause::Unsupported;
  };
  return checked.map && checked.result.losses.empty() && std::ranges::all_of(checked.result.findings, isHarmless);
}

std::string describeRepair(const Table& table, const RepairNote& note, int64_t rowsKept) {
  Output out;
  JsonWriter json(out);
  json.beginObject();
  json.field("causes", note.causes);
  json.field("rowsFound", table.rowCount());
  json.field("rowsDropped", table.rowCount() - rowsKept);
  json.field("droppedWithin", note.droppedWithin);
  json.field("schemaGuessed", !table.parts()[0].alternatives.empty());
  json.endObject();
  return std::string(out.view());
}

}  // namespace

Task<WrittenGroup> writeRowGroup(std::span<const SharedColumn> columns, std::span<const Batch> batches,
                                 const Labels& labels) {
  WrittenGroup written;
  PlannedGroup planned;
  for (const Batch& batch : batches) planned.rows += static_cast<int64_t>(batch.size);
  if (planned.rows == 0) co_return written;
  std::deque<std::string> kept;
  for (size_t c = 0; c < columns.size(); ++c) {
    std::vector<Slice> slices(columns[c]->leaves.size());
    for (const Batch& batch : batches) {
      for (size_t leaf = 0; Slice& slice : shred(*columns[c], batch.vectors[c]))
        slices[leaf++].append(std::move(slice));
    }
    for (size_t i = 0; const Leaf& leaf : columns[c]->leaves)
      planned.chunks.push_back(
          {.metaData = co_await writeChunk(written.bytes, leaf, slices[i++], labels.of(leaf), kept)});
  }
  written.metadata = thrift::serialize(planned);
  co_return written;
}

Task<std::optional<CopiedGroup>> planCopy(const Table& table, const Group& group) {
  const File& file = *table.partOf(group).file;
  if (file.footer().decryption) co_return std::nullopt;
  std::deque<CheckedChunk> chunks;
  Waves waves;
  for (int column = 0; column < table.columnCount(); ++column) {
    for (int leaf = 0; std::cmp_less(leaf, table.column(column).leaves.size()); ++leaf) {
      const std::optional<int> stored = storedLeaf(table, group, column, leaf);
      if (!stored) co_return std::nullopt;
      CheckedChunk& chunk = chunks.emplace_back(&table.column(column).leaves[leaf], *stored);
      waves.add(readInto(checkChunk(table, group, *stored, column, chunk.result), chunk.map),
                2 * std::min(table.sizeOf(group, column).stored, 8 * kMiB));
    }
  }
  co_await waves.run();
  if (!std::ranges::all_of(chunks, isSound)) co_return std::nullopt;

  CopiedGroup copied{.input = file.source().id()};
  PlannedGroup planned{.rows = group.rows.size()};
  for (int64_t offset = 0; const CheckedChunk& checked : chunks) {
    const Chunk chunk = file.chunk(group.rowGroup, checked.leaf);
    const Range bytes{checked.map->dictionary.value_or(checked.map->pages[0]).bytes.start,
                      checked.map->pages.back().bytes.end};
    planned.chunks.push_back({.metaData = copiedMetadata(chunk, *checked.target, checked, bytes, offset)});
    offset += bytes.size();
    if (!copied.ranges.empty() && copied.ranges.back().end == bytes.start)
      copied.ranges.back().end = bytes.end;
    else
      copied.ranges.push_back(bytes);
  }
  copied.metadata = thrift::serialize(planned);
  co_return copied;
}

Output writeFileEnd(const Table& table, const Projection& projection, std::span<const Output> groups,
                    std::optional<Range> asked, const std::optional<RepairNote>& repair) {
  std::vector<const Column*> chosen;
  size_t leaves = 0;
  for (const SharedColumn& column : projection.columns) leaves += chosen.emplace_back(column.get())->leaves.size();
  FooterPlan plan{elementsOf(chosen),
                  {},
                  std::vector<KeyValue>(),
                  "floorplan version " FLOORPLAN_VERSION,
                  std::vector<ColumnOrder>(leaves, {.typeOrder = Tag{}})};
  int64_t offset = kMagicSize;
  int64_t rows = 0;
  for (const Output& metadata : groups) {
    PlannedGroup& group =
        plan.groups.emplace_back(thrift::parseOr<PlannedGroup>(Cause::Io, "a row group's metadata", metadata.view()));
    const int64_t start = offset;
    for (ColumnChunk& chunk : group.chunks) {
      chunk.fileOffset = 0;
      chunk.metaData->dataPageOffset += start;
      if (chunk.metaData->dictionaryPageOffset) *chunk.metaData->dictionaryPageOffset += start;
      offset += chunk.metaData->totalCompressedSize;
    }
    rows += group.rows;
  }
  if (repair) asked = Range{0, table.rowCount()};
  const bool areNeighbours = asked && asked->size() == rows;
  arrow::Metadata metadata =
      deriveKeyValues(table, projection, {rows, areNeighbours ? std::optional(asked->start) : std::nullopt});
  std::erase_if(metadata, [](const auto& entry) { return entry.first == kRepairKey; });
  if (repair) metadata.emplace_back(kRepairKey, describeRepair(table, *repair, rows));
  for (const auto& [key, value] : metadata) plan.keyValue->push_back({key, value});
  if (plan.keyValue->empty()) plan.keyValue.reset();
  Output end = writeFooter(plan);
  (end += bytesOf(static_cast<uint32_t>(end.size()))) += kMagic;
  return end;
}

}  // namespace floorplan
