#include "write/parquet_file.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "codec/base64.h"
#include "format/footer_writer.h"
#include "format/schema_rules.h"
#include "format/writer_metadata.h"
#include "thrift/writer.h"
#include "write/group_record.h"
#include "write/key_values.h"
#include "write/partial_rows.h"

namespace floorplan {
namespace {

constexpr Bytes kRepairKey = "floorplan.repair";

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
  json.field("schemaGuessed", !table.parts().empty() && !table.parts()[0].alternatives.empty());
  json.endObject();
  return std::string(out.view());
}

void shift(ChunkRecord& chunk, int64_t by) {
  chunk.meta.dataPageOffset += by;
  if (chunk.meta.dictionaryPageOffset) *chunk.meta.dictionaryPageOffset += by;
  if (chunk.meta.bloomFilterOffset) *chunk.meta.bloomFilterOffset += by;
  if (!chunk.offsetIndex) return;
  for (PageLocation& page : chunk.offsetIndex->pageLocations) page.offset += by;
}

/// Adds the groups to `placed`, with the offsets that they have in the file. Returns where the last one ends.
int64_t placeGroups(std::span<const Output> groups, std::vector<GroupRecord>& placed) {
  int64_t offset = kMagicSize;
  for (const Output& metadata : groups) {
    GroupRecords records = GroupRecords::parse(metadata.view());
    for (GroupRecord& group : records.groups) {
      for (ChunkRecord& chunk : group.chunks) shift(chunk, offset);
      placed.push_back(std::move(group));
    }
    offset += records.size;
  }
  return offset;
}

/// Takes the chunks' metadata out of `record`.
PlannedGroup planGroup(GroupRecord& record, const Schema& schema) {
  PlannedGroup group{.rows = record.rows, .sorting = record.sorting};
  for (int leaf = 0; ChunkRecord& chunk : record.chunks) {
    const std::vector<std::string>& path = schema.leaf(leaf++).names;
    chunk.meta.pathInSchema.emplace(path.begin(), path.end());
    group.chunks.push_back({.fileOffset = 0, .metaData = std::move(chunk.meta)});
  }
  return group;
}

/// All the column indexes and then all the offset indexes, so that a reader gets either kind in one read.
Output writeIndexes(std::span<const GroupRecord> records, int64_t start, std::span<PlannedGroup> groups) {
  Output out;
  const auto writeAll = [&](auto index, auto offset, auto length) {
    for (size_t g = 0; g < records.size(); ++g) {
      for (size_t c = 0; c < records[g].chunks.size(); ++c) {
        if (!(records[g].chunks[c].*index)) continue;
        const Output bytes = thrift::serialize(*(records[g].chunks[c].*index));
        groups[g].chunks[c].*offset = start + std::ssize(out);
        groups[g].chunks[c].*length = static_cast<int32_t>(bytes.size());
        out += bytes.view();
      }
    }
  };
  writeAll(&ChunkRecord::columnIndex, &ColumnChunk::columnIndexOffset, &ColumnChunk::columnIndexLength);
  writeAll(&ChunkRecord::offsetIndex, &ColumnChunk::offsetIndexOffset, &ColumnChunk::offsetIndexLength);
  return out;
}

}  // namespace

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
  std::vector<GroupRecord> records;
  const int64_t dataEnd = placeGroups(groups, records);
  int64_t rows = 0;
  for (GroupRecord& record : records) rows += plan.groups.emplace_back(planGroup(record, schema)).rows;
  Output end = writeIndexes(records, dataEnd, plan.groups);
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
  const Output footer = writeFooter(plan);
  end += footer.view();
  (end += bytesOf(static_cast<uint32_t>(footer.size()))) += kMagic;
  return end;
}

}  // namespace floorplan
