#include "inspect/overview.h"

#include "inspect/schema_nodes.h"

namespace floorplan {
namespace {

struct GroupExtent {
  Range bytes;
  int64_t uncompressed = 0;
};

/// Over every `step`th chunk.
GroupExtent measure(const File& file, int rowGroup, int step) {
  GroupExtent extent;
  for (int leaf = 0; leaf < std::ssize(file.rowGroup(rowGroup).columns); leaf += step) {
    const std::optional<Chunk> chunk = file.outline(rowGroup, leaf);
    const Range bytes = chunk ? chunk->bytes.within(file.extent()) : Range{};
    if (bytes.empty()) continue;
    const Range known = extent.bytes.empty() ? bytes : extent.bytes;
    extent.bytes = {std::min(known.start, bytes.start), std::max(known.end, bytes.end)};
    extent.uncompressed = std::min(extent.uncompressed + chunk->meta.totalUncompressedSize, INT64_MAX / 2);
  }
  return extent;
}

GroupExtent extentOf(const File& file, int rowGroup) {
  const RowGroup& group = file.rowGroup(rowGroup);
  const Range ends = measure(file, rowGroup, std::max(file.schema().leafCount() - 1, 1)).bytes;
  const bool endsHoldAll = group.totalCompressedSize > 0 && ends.size() >= group.totalCompressedSize;
  return endsHoldAll && group.totalByteSize > 0 ? GroupExtent{ends, *group.totalByteSize} : measure(file, rowGroup, 1);
}

void writeSortOrder(JsonWriter& json, const Schema& schema, const RowGroup& group) {
  json.key("sortedBy");
  json.beginArray();
  for (size_t i = 0; group.sortingColumns && i < group.sortingColumns->size(); ++i) {
    const SortingColumn& key = (*group.sortingColumns)[i];
    if (key.columnIdx < 0 || key.columnIdx >= schema.leafCount()) break;
    json.beginObject();
    json.field("column", schema.leaf(key.columnIdx).path);
    json.field("descending", key.descending);
    json.field("nullsFirst", key.nullsFirst);
    json.endObject();
  }
  json.endArray();
}

void writeRowGroup(JsonWriter& json, const Inspected& inspected, int rowGroup) {
  const File& file = inspected.file();
  const GroupExtent extent = extentOf(file, rowGroup);
  json.beginObject();
  json.field("rows", inspected.rowsOf(rowGroup));
  json.field("start", extent.bytes.start);
  json.field("end", extent.bytes.end);
  json.field("uncompressedSize", extent.uncompressed);
  writeSortOrder(json, file.schema(), file.rowGroup(rowGroup));
  json.endObject();
}

void writeKeyValues(JsonWriter& json, const FileMetaData& meta) {
  json.key("keyValue");
  json.beginArray();
  for (size_t i = 0; meta.keyValueMetadata && i < meta.keyValueMetadata->size(); ++i) {
    json.beginObject();
    json.field("key", (*meta.keyValueMetadata)[i].key);
    json.key("value");
    json.value((*meta.keyValueMetadata)[i].value);
    json.endObject();
  }
  json.endArray();
}

void writeFileFacts(JsonWriter& json, const File& file) {
  const Footer& footer = file.footer();
  json.key("writer");
  json.value(footer.meta.createdBy);
  json.field("formatVersion", footer.meta.version);
  json.field("size", file.source().size());
  if (!file.isRebuilt()) {
    json.key("footer");
    json.value<Range>(file.footerBytes());
  }
  if (footer.decryption) {
    json.key("encryption");
    json.beginObject();
    json.field("algorithm", Bytes(footer.decryption->usesCtr() ? "AES_GCM_CTR_V1" : "AES_GCM_V1"));
    json.field("footerEncrypted", footer.isEncrypted);
    json.endObject();
  }
  writeKeyValues(json, footer.meta);
}

}  // namespace

Task<> writeOverview(JsonWriter& json, const Inspected& inspected) {
  json.beginObject();
  writeFileFacts(json, inspected.file());
  json.key("schema");
  writeSchemaNodes(json, inspected);
  json.key("rowGroups");
  json.beginArray();
  for (int rowGroup = 0; rowGroup < inspected.rowGroupCount(); ++rowGroup) {
    co_await yieldToHost();
    writeRowGroup(json, inspected, rowGroup);
  }
  json.endArray();
  json.endObject();
}

}  // namespace floorplan
