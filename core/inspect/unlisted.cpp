#include "inspect/unlisted.h"

#include "format/page_index.h"

namespace floorplan {
namespace {

constexpr size_t kReadsAtOnce = 32;

Task<> measureBloomFilter(const File& file, Region& region) {
  constexpr int64_t kLongestHeader = 64;
  const int64_t start = region.bytes.start;
  const std::optional<Chunk> chunk = file.outline(region.rowGroup, region.leaf);
  if (chunk->cipher) {
    if (const auto filter = co_await readBloomFilter(*chunk)) region.bytes = filter->bytes;
    co_return;
  }
  const SharedBytes bytes = co_await file.source().read({start, start + kLongestHeader});
  BloomFilterHeader header;
  if (const thrift::Outcome outcome = thrift::parse(bytes.view, header))
    region.bytes.end = start + static_cast<int64_t>(outcome.size) + header.numBytes;
}

/// A copy is no larger than the footer's entry, but for offsets that the entry may leave out. A rebuilt entry
/// leaves out the statistics too.
bool mayBeCopy(const File& file, const Region& chunk, const Region& gap) {
  const int64_t slack = file.isRebuilt() ? 8 * kKiB : 16;
  return chunk.kind == RegionKind::Chunk && gap.kind == RegionKind::Unaccounted &&
         gap.bytes.size() <= std::ssize(file.rowGroup(chunk.rowGroup).columns[chunk.leaf].bytes) + slack;
}

void nameAsCopy(const Region& chunk, Region& gap) {
  gap = {gap.bytes, RegionKind::ChunkMetadata, chunk.rowGroup, chunk.leaf};
}

Task<> probe(const File& file, const Region& chunk, Region& gap, size_t& copies) {
  const SharedBytes bytes = co_await file.source().read(gap.bytes);
  if (metadataCopyIn(bytes.view) == MetadataCopy::None) co_return;
  nameAsCopy(chunk, gap);
  ++copies;
}

}  // namespace

Task<> measureBloomFilters(const File& file, Regions& regions) {
  Tasks reads;
  for (Region& region : regions) {
    if (region.kind == RegionKind::BloomFilter && region.bytes.empty())
      reads.push_back(measureBloomFilter(file, region));
    if (reads.size() == kReadsAtOnce) co_await whenAll(std::exchange(reads, {}));
  }
  co_await whenAll(std::move(reads));
}

Task<> nameChunkMetadata(const File& file, Regions& regions) {
  // A writer makes the copy after every chunk or after none, and reading them all could mean reading the whole file.
  // So the first few gaps are read, and decide for the others.
  Tasks reads;
  size_t copies = 0;
  size_t next = 1;
  for (; next < regions.size() && reads.size() < kReadsAtOnce; ++next) {
    if (mayBeCopy(file, regions[next - 1], regions[next]))
      reads.push_back(probe(file, regions[next - 1], regions[next], copies));
  }
  co_await whenAll(std::move(reads));
  for (; next < regions.size() && copies == kReadsAtOnce; ++next) {
    if (mayBeCopy(file, regions[next - 1], regions[next])) nameAsCopy(regions[next - 1], regions[next]);
  }
}

MetadataCopy metadataCopyIn(Bytes bytes) {
  const auto fills = [&](const thrift::Outcome& outcome) { return outcome && outcome.size == bytes.size(); };
  if (ColumnMetaData meta; fills(thrift::parse(bytes, meta))) return MetadataCopy::ColumnMetaData;
  ColumnChunk chunk;
  const bool isChunk = fills(thrift::parse(bytes, chunk)) && (chunk.metaData || chunk.cryptoMetadata);
  return isChunk ? MetadataCopy::ColumnChunk : MetadataCopy::None;
}

}  // namespace floorplan
