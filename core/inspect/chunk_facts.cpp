#include "inspect/chunk_facts.h"

#include <algorithm>

#include "column/value_text.h"
#include "format/statistics.h"

namespace floorplan {
namespace {

void writeStatistics(JsonWriter& json, const Chunk& chunk, bool isTrusted) {
  const Statistics& stored = *chunk.meta.statistics;
  const bool isLegacy = !stored.minValue && !stored.maxValue;
  const auto writeBound = [&](const char* name, std::optional<Bytes> bound) {
    if (bound) json.field(name, boundText(chunk.leaf().type, *bound, INT32_MAX));
  };
  json.key("statistics");
  json.beginObject();
  writeBound("min", isLegacy ? stored.min : stored.minValue);
  writeBound("max", isLegacy ? stored.max : stored.maxValue);
  if (stored.isMinValueExact == false) json.field("minTruncated", true);
  if (stored.isMaxValueExact == false) json.field("maxTruncated", true);
  json.field("nullCount", stored.nullCount);
  json.field("distinctCount", stored.distinctCount);
  json.field("nanCount", stored.nanCount);
  const std::string_view doubt = isTrusted ? boundsOf(chunk).doubt : "the check found this column's statistics wrong";
  if (!doubt.empty()) json.field("untrusted", doubt);
  json.endObject();
}

void writeOtherStatistics(JsonWriter& json, const ColumnMetaData& meta) {
  if (const auto& sizes = meta.sizeStatistics) {
    json.key("sizeStatistics");
    json.beginObject();
    json.field("unencodedBytes", sizes->unencodedByteArrayDataBytes);
    json.field("repetitionLevels", sizes->repetitionLevelHistogram);
    json.field("definitionLevels", sizes->definitionLevelHistogram);
    json.endObject();
  }
  if (const auto& spatial = meta.geospatialStatistics) {
    json.key("geospatial");
    json.beginObject();
    json.field("box", spatial->bbox);
    json.field("types", spatial->geospatialTypes);
    json.endObject();
  }
}

void writeEncodings(JsonWriter& json, const Chunk& chunk) {
  json.field("encodings", chunk.meta.encodings);
  json.field("dictionaryFallback", fellBack(chunk));
  json.key("pageCounts");
  json.beginArray();
  for (size_t i = 0; chunk.meta.encodingStats && i < chunk.meta.encodingStats->size(); ++i) {
    const PageEncodingStats& pages = (*chunk.meta.encodingStats)[i];
    json.beginObject();
    json.field("type", pages.pageType);
    json.field("encoding", pages.encoding);
    json.field("count", pages.count);
    json.endObject();
  }
  json.endArray();
}

void writePlaces(JsonWriter& json, const Chunk& chunk, int64_t base) {
  json.field("start", chunk.bytes.start);
  json.field("end", chunk.bytes.end);
  json.field("compressedSize", chunk.bytes.size());
  json.field("uncompressedSize", chunk.meta.totalUncompressedSize);
  json.field("dataPageOffset", base + chunk.meta.dataPageOffset);
  if (chunk.meta.dictionaryPageOffset > 0)
    json.field("dictionaryPageOffset", base + std::min(*chunk.meta.dictionaryPageOffset, INT64_MAX - base));
  json.field("columnIndex", chunk.columnIndex);
  json.field("offsetIndex", chunk.offsetIndex);
  if (!chunk.bloomFilter) return;
  json.key("bloomFilter");
  json.beginObject();
  json.field("start", chunk.bloomFilter->start);
  if (!chunk.bloomFilter->empty()) json.field("end", chunk.bloomFilter->end);
  json.endObject();
}

}  // namespace

void writeChunk(JsonWriter& json, const Inspected& inspected, int rowGroup, int leaf) {
  const File& file = inspected.file();
  Result<Chunk> whole = attempt([&] { return file.chunk(rowGroup, leaf); });
  const std::optional<Chunk> outline = whole ? std::move(*whole) : file.outline(rowGroup, leaf);
  const Chunk blank;
  const Chunk& chunk = outline ? *outline : blank;
  json.beginObject();
  json.field("rowGroup", rowGroup);
  json.field("leaf", leaf);
  json.field("path", file.schema().leaf(leaf).path);
  if (!outline) json.field("unreadable", whole.error().cause);
  json.field("encrypted", whole ? chunk.cipher.has_value() : whole.error().cause == Cause::Encrypted);
  json.field("codec", outline ? message(chunk.meta.codec) : "");
  json.field("values", chunk.meta.numValues);
  writeEncodings(json, chunk);
  writePlaces(json, chunk, outline ? file.extent().start : 0);
  if (chunk.meta.statistics) writeStatistics(json, chunk, inspected.trusts(leaf));
  writeOtherStatistics(json, chunk.meta);
  json.endObject();
}

bool fellBack(const Chunk& chunk) {
  if (!chunk.mayUseDictionary() || chunk.usesOnlyDictionary()) return false;
  if (chunk.meta.encodingStats && !chunk.meta.encodingStats->empty()) return true;
  // Without page counts PLAIN proves nothing, since it may be the dictionary page's own encoding.
  return std::ranges::any_of(chunk.meta.encodings, [](Encoding encoding) {
    return encoding >= Encoding::DeltaBinaryPacked && !usesDictionary(encoding);
  });
}

std::optional<int64_t> nullsOf(const Chunk& chunk) {
  const ColumnMetaData& meta = chunk.meta;
  const auto isCount = [&](int64_t count) { return count >= 0 && count <= meta.numValues; };
  // Under a repeated field a null count may leave out empty ancestors, which the histogram does not.
  if (meta.sizeStatistics) {
    const auto& levels = meta.sizeStatistics->definitionLevelHistogram;
    if (levels && !levels->empty() && isCount(levels->back())) return meta.numValues - levels->back();
  }
  if (meta.statistics && isCount(meta.statistics->nullCount.value_or(-1))) return meta.statistics->nullCount;
  return meta.numValues == 0 || chunk.leaf().maxDefinition == 0 ? std::optional<int64_t>(0) : std::nullopt;
}

std::string boundText(const ValueType& type, Bytes bound, size_t size) {
  const bool anyLength = type.comparesAsBytes() && type.kind != Kind::Uuid;
  const bool fits = anyLength || (type.width == 0 ? !bound.empty() : bound.size() == type.width);
  return shortValueText(fits ? type : ValueType{}, bound, size);
}

}  // namespace floorplan
