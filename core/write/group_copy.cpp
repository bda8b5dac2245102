#include "write/group_copy.h"

#include "check/chunk_check.h"
#include "format/statistics.h"
#include "scan/field_reader.h"
#include "thrift/writer.h"
#include "write/group_record.h"

namespace floorplan {
namespace {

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
  // The pages have been decoded, so none of them is in an encoding that Floorplan lacks.
  std::erase_if(meta.encodings,
                [](Encoding encoding) { return nameOf(encoding).empty() || encoding == Encoding::Alp; });
  meta.totalUncompressedSize = std::max(meta.totalUncompressedSize, int64_t{1});
  meta.encodingStats = chunk.meta.encodingStats;
  const auto isUnknown = [&](const PageEncodingStats& pages) {
    return nameOf(pages.pageType).empty() || !std::ranges::contains(meta.encodings, pages.encoding);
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

}  // namespace

Task<std::optional<CopiedGroup>> planCopy(const Table& table, const Group& group, std::span<const int> columns) {
  if (table.log()) co_return std::nullopt;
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
  GroupRecords records{.groups = {{group.rows.size()}}};
  for (const CheckedChunk& checked : chunks) {
    const Chunk chunk = file.chunk(group.rowGroup, checked.leaf);
    const Range bytes{checked.map->dictionary.value_or(checked.map->pages[0]).bytes.start,
                      checked.map->pages.back().bytes.end};
    records.groups[0].chunks.push_back({copiedMetadata(chunk, *checked.target, checked, bytes, records.size)});
    records.size += bytes.size();
    if (!copied.ranges.empty() && copied.ranges.back().end == bytes.start)
      copied.ranges.back().end = bytes.end;
    else
      copied.ranges.push_back(bytes);
  }
  copied.metadata = thrift::serialize(records);
  co_return copied;
}

}  // namespace floorplan
