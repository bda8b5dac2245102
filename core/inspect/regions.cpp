#include "inspect/regions.h"

#include <algorithm>
#include <array>

#include "base/compact_sort.h"
#include "inspect/chunk_facts.h"
#include "inspect/unlisted.h"

namespace floorplan {
namespace {

EncodingClass encodingClassOf(const Chunk& chunk) {
  using enum Encoding;
  const auto uses = [&](Encoding encoding) { return std::ranges::contains(chunk.meta.encodings, encoding); };
  if (chunk.mayUseDictionary()) return fellBack(chunk) ? EncodingClass::Fallback : EncodingClass::Dictionary;
  if (uses(DeltaBinaryPacked) || uses(DeltaLengthByteArray) || uses(DeltaByteArray)) return EncodingClass::Delta;
  if (uses(ByteStreamSplit)) return EncodingClass::Split;
  if (uses(Plain)) return EncodingClass::Plain;
  // Of other types, only the levels can be RLE.
  return uses(Rle) && chunk.leaf().type.kind == Kind::Boolean ? EncodingClass::Rle : EncodingClass::None;
}

/// What the footer says is where, which may leave gaps and may overlap.
class Claims {
 public:
  explicit Claims(const Inspected& inspected) : file_(inspected.file()) {
    const bool hasMagic = inspected.part().anatomy.firstMagic != PartState::Missing;
    data_ = {file_.extent().start + (hasMagic ? kMagicSize : 0), file_.dataEnd()};
    addFrame({file_.extent().start, data_.start}, RegionKind::Magic);
  }

  void addChunk(const Chunk& chunk) {
    chunks_.push({chunk.bytes.within(data_), RegionKind::Chunk, chunk.rowGroup, chunk.leafIndex, encodingClassOf(chunk),
                  chunk.meta.totalUncompressedSize, chunk.meta.numValues, nullsOf(chunk).value_or(-1)});
    addIndex(chunk, chunk.bloomFilter, RegionKind::BloomFilter);
    addIndex(chunk, chunk.columnIndex, RegionKind::ColumnIndex);
    addIndex(chunk, chunk.offsetIndex, RegionKind::OffsetIndex);
  }

  Task<Regions> inOrder() {
    co_await measureBloomFilters(file_, indexes_);
    for (Region region : indexes_) {
      region.bytes = region.bytes.within(data_);
      chunks_.push(region);
    }
    if (!file_.isRebuilt()) addTail();
    chunks_.endAt(std::ranges::remove_if(chunks_, &Range::empty, &Region::bytes).begin());
    compactSort(chunks_, [](const Region& region) { return region.bytes.start; });
    co_return std::move(chunks_);
  }

 private:
  void addFrame(Range bytes, RegionKind kind) {
    chunks_.push({bytes.within(file_.extent()).within({0, file_.source().size()}), kind});
  }

  void addIndex(const Chunk& chunk, std::optional<Range> bytes, RegionKind kind) {
    if (bytes) indexes_.push({*bytes, kind, chunk.rowGroup, chunk.leafIndex});
  }

  void addTail() {
    const Range footer = file_.footerBytes();
    // A footer's length may count bytes after its last field.
    const int64_t length = std::max(footer.end, file_.extent().end - kTrailerSize);
    const int64_t magic = length + kTrailerSize - kMagicSize;
    addFrame(footer, RegionKind::Footer);
    addFrame({length, magic}, RegionKind::FooterLength);
    addFrame({magic, magic + kMagicSize}, RegionKind::Magic);
  }

  const File& file_;
  /// Between the first magic and the footer.
  Range data_;
  /// Kept apart until the end, since a file without indexes then needs no sorting.
  Regions chunks_;
  Regions indexes_;
};

Regions tile(const Regions& claims, int64_t size) {
  Regions regions;
  int64_t at = 0;
  for (size_t i = 0; i < claims.size(); ++i) {
    Region region = claims[i];
    region.bytes = region.bytes.within({0, i + 1 < claims.size() ? std::min(claims[i + 1].bytes.start, size) : size});
    if (region.bytes.empty()) continue;
    if (at < region.bytes.start) regions.push({{at, region.bytes.start}});
    regions.push(region);
    at = region.bytes.end;
  }
  if (at < size) regions.push({{at, size}});
  return regions;
}

}  // namespace

Task<std::shared_ptr<const Regions>> regionsOf(const Inspected& inspected) {
  const LruCache::Key key = inspected.keyOf(Inspected::Memo::Regions);
  if (auto known = pageCache().general().find<Regions>(key)) co_return known;
  const File& file = inspected.file();
  Claims claims(inspected);
  for (int rowGroup = 0; rowGroup < file.rowGroupCount(); ++rowGroup) {
    co_await yieldToHost();
    for (int leaf = 0; leaf < std::ssize(file.rowGroup(rowGroup).columns); ++leaf) {
      if (const std::optional<Chunk> chunk = file.outline(rowGroup, leaf)) claims.addChunk(*chunk);
    }
  }
  const auto regions = std::make_shared<Regions>(tile(co_await claims.inOrder(), file.source().size()));
  co_await nameChunkMetadata(file, *regions);
  pageCache().general().put(key, regions, regions->memory());
  co_return regions;
}

std::vector<Output> layoutArrays(const Regions& regions) {
  constexpr size_t kArrays = 9;
  std::vector<Output> arrays(kArrays);
  for (Output& array : arrays) array.resize(uint64_t{regions.size()} * sizeof(double));
  for (size_t i = 0; i < regions.size(); ++i) {
    const Region& region = regions[i];
    const std::array<int64_t, kArrays> numbers{
        region.bytes.start,      region.bytes.end, std::to_underlying(region.kind),
        region.rowGroup,         region.leaf,      std::to_underlying(region.encoding),
        region.uncompressedSize, region.values,    region.nulls};
    for (size_t a = 0; a < kArrays; ++a)
      store(arrays[a].data() + (i * sizeof(double)), static_cast<double>(numbers[a]));
  }
  return arrays;
}

}  // namespace floorplan
