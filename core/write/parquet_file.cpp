#include "write/parquet_file.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "check/chunk_check.h"
#include "codec/base64.h"
#include "format/footer_writer.h"
#include "format/schema_rules.h"
#include "format/statistics.h"
#include "format/writer_metadata.h"
#include "thrift/writer.h"
#include "vector/shred.h"
#include "write/chunk_writer.h"
#include "write/key_values.h"
#include "write/partial_rows.h"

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
  std::erase_if(meta.encodings, [](Encoding encoding) { return nameOf(encoding).empty(); });
  meta.totalUncompressedSize = std::max(meta.totalUncompressedSize, int64_t{1});
  meta.encodingStats = chunk.meta.encodingStats;
  const auto isUnknown = [](const PageEncodingStats& pages) {
    return nameOf(pages.pageType).empty() || nameOf(pages.encoding).empty();
  };
  if (meta.encodingStats && std::ranges::any_of(*meta.encodingStats, isUnknown)) meta.encodingStats.reset();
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
  return checked.map && !checked.result.deviates && checked.result.losses.empty() &&
         std::ranges::all_of(checked.result.findings, isHarmless);
}

/// A schema may come from a damaged footer, or from a writer that took liberties.
Schema legalSchemaOf(std::span<const Column* const> columns) {
  std::vector<SchemaElement> elements = elementsOf(columns);
  legalize(elements);
  return Schema(std::move(elements));
}

bool hasSameTypes(const Schema& schema, std::span<const SharedColumn> columns) {
  return std::ranges::equal(schema.columns, columns, [](const Column& written, const SharedColumn& column) {
    return written.name() == column->name() && written.typeName() == column->typeName();
  });
}

/// For a schema that is not quite the table's. Spark and Hugging Face take Parquet's if they find none of their own.
void describeAnew(arrow::Metadata& metadata, const Schema& schema) {
  std::erase_if(metadata, [](const auto& entry) {
    return entry.first.starts_with("org.apache.spark.sql.") || entry.first == "huggingface";
  });
  if (std::erase_if(metadata, [](const auto& entry) { return entry.first == keys::kArrowSchema; }) == 0) return;
  arrow::Schema described{.metadata = metadata};
  for (const Column& column : schema.columns) described.fields.push_back(arrowFieldOf(column, column.root));
  metadata.emplace_back(keys::kArrowSchema, encodeBase64(arrow::writeSchema(described).view()));
}

std::string describeRepair(const Table& table, const RepairNote& note, int64_t rowsKept) {
  Output out;
  JsonWriter json(out);
  json.beginObject();
  json.field("causes", note.causes);
  json.field("rowsFound", table.rowCount());
  json.field("rowsDropped", table.rowCount() - rowsKept);
  json.field("droppedWithin", note.droppedWithin);
  json.field("partial", note.partial);
  json.field("schemaGuessed", !table.parts()[0].alternatives.empty());
  json.endObject();
  return std::string(out.view());
}

}  // namespace

Task<WrittenGroup> writeRowGroup(std::span<const SharedColumn> columns, std::span<const Batch> batches,
                                 const Labels& labels, bool isPartial) {
  WrittenGroup written;
  PlannedGroup planned;
  for (const Batch& batch : batches) planned.rows += static_cast<int64_t>(batch.size);
  if (planned.rows == 0) co_return written;
  std::deque<std::string> kept;
  const std::vector<SharedColumn> targets =
      isPartial ? partialColumns(columns) : std::vector(columns.begin(), columns.end());
  for (size_t c = 0; c < targets.size(); ++c) {
    const bool isAdded = c == columns.size();
    std::vector<Slice> slices(targets[c]->leaves.size());
    for (const Batch& batch : batches) {
      for (size_t leaf = 0;
           Slice& slice : shred(*targets[c], isAdded ? namesOfLostCells(columns, batch) : batch.vectors[c]))
        slices[leaf++].append(std::move(slice));
    }
    for (size_t leaf = 0; leaf < slices.size(); ++leaf) {
      const DictionarySpan dictionaries = isAdded ? DictionarySpan() : labels.of(columns[c]->leaves[leaf]);
      planned.chunks.push_back(
          {.metaData = co_await writeChunk(written.bytes, targets[c]->leaves[leaf], slices[leaf], dictionaries, kept)});
    }
  }
  written.metadata = thrift::serialize(planned);
  co_return written;
}

Task<std::optional<CopiedGroup>> planCopy(const Table& table, const Group& group, std::span<const int> columns) {
  const File& file = *table.partOf(group).file;
  if (file.footer().decryption) co_return std::nullopt;
  std::deque<CheckedChunk> chunks;
  Waves waves;
  for (const int column : columns) {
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
  const std::vector<SharedColumn> columns =
      repair && repair->partial ? partialColumns(projection.columns) : projection.columns;
  for (const SharedColumn& column : columns) chosen.push_back(column.get());
  const Schema schema = legalSchemaOf(chosen);
  FooterPlan plan{schema.elements(),
                  {},
                  std::vector<KeyValue>(),
                  "floorplan version " FLOORPLAN_VERSION,
                  std::vector<ColumnOrder>(schema.leafCount(), {.typeOrder = Tag{}})};
  int64_t offset = kMagicSize;
  int64_t rows = 0;
  for (const Output& metadata : groups) {
    PlannedGroup& group =
        plan.groups.emplace_back(thrift::parseOr<PlannedGroup>(Cause::Io, "a row group's metadata", metadata.view()));
    const int64_t start = offset;
    for (int leaf = 0; ColumnChunk& chunk : group.chunks) {
      const std::vector<std::string>& path = schema.leaf(leaf++).names;
      chunk.metaData->pathInSchema.emplace(path.begin(), path.end());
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
  std::erase_if(metadata, [](const auto& entry) {
    return entry.first == kRepairKey || !isUtf8(entry.first) || !isUtf8(entry.second);
  });
  if (!hasSameTypes(schema, projection.columns)) describeAnew(metadata, schema);
  if (repair) metadata.emplace_back(kRepairKey, describeRepair(table, *repair, rows));
  for (const auto& [key, value] : metadata) plan.keyValue->push_back({key, value});
  if (plan.keyValue->empty()) plan.keyValue.reset();
  Output end = writeFooter(plan);
  (end += bytesOf(static_cast<uint32_t>(end.size()))) += kMagic;
  return end;
}

}  // namespace floorplan
