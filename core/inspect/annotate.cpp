#include "inspect/annotate.h"

#include <algorithm>

#include "base/limits.h"
#include "inspect/chunk_facts.h"
#include "inspect/footer_tree.h"
#include "inspect/page_spans.h"
#include "inspect/unlisted.h"

namespace floorplan {
namespace {

constexpr int64_t kLargestWindow = kMiB;

std::string nameOf(const File& file, const Region& region) {
  constexpr Bytes kNames[] = {
      "File", "",    " › column metadata", " › Bloom filter", " › column index", " › offset index", "Footer",
      "File", "File"};
  const Bytes name = kNames[std::to_underlying(region.kind)];
  if (region.rowGroup < 0) return std::string(name);
  return message("Row group ", region.rowGroup, " › ", file.schema().leaf(region.leaf).path, name);
}

Structure structureOf(RegionKind kind, Bytes bytes) {
  if (kind == RegionKind::ColumnIndex) return Structure::ColumnIndex;
  if (kind == RegionKind::OffsetIndex) return Structure::OffsetIndex;
  if (kind == RegionKind::BloomFilter) return Structure::BloomFilterHeader;
  return metadataCopyIn(bytes) == MetadataCopy::ColumnMetaData ? Structure::ColumnMetaData : Structure::ColumnChunk;
}

class Annotator {
 public:
  Annotator(JsonWriter& json, const Inspected& inspected, Range window)
      : inspected_(inspected), file_(inspected.file()), spans_(json, window), input_(file_.source()) {}

  /// One read serves the many small structures that a window may hold.
  Task<> readWindow() {
    const Range data = spans_.window().within({file_.extent().start, file_.dataEnd()});
    if (!data.empty()) co_await input_.from(data.start, data.size(), data.end + kKiB);
  }

  Task<> add(const Region& region) {
    spans_.beginRegion(region, nameOf(file_, region));
    if (region.rowGroup >= 0) {
      co_await addPartOfChunk(region);
    } else if (region.kind == RegionKind::Footer) {
      addFooter(region.bytes);
    } else if (region.kind == RegionKind::Unaccounted) {
      addOtherFiles(region.bytes);
    } else {
      co_await addWord(region);
    }
    spans_.endRegion();
  }

 private:
  Task<Bytes> read(Range bytes) {
    held_ = co_await input_.from(bytes.start, bytes.size(), bytes.end);
    co_return held_.slice(0, bytes.size()).view;
  }

  Task<> addWord(const Region& region) {
    const Bytes word = co_await read(region.bytes);
    if (region.kind == RegionKind::Magic) co_return spans_.add(region.bytes.end, "magic", "magic", boundText({}, word));
    const bool isWhole = word.size() == sizeof(uint32_t);
    spans_.add(region.bytes.end, "length", "footer length", isWhole ? std::to_string(load<uint32_t>(word)) : "cut off");
  }

  void addOtherFiles(Range bytes) {
    for (const Part& part : inspected_.table().parts()) {
      const bool isJoined = part.file && part.file.get() != &file_ && part.source->id() == file_.source().id();
      if (!isJoined || !part.file->extent().overlaps(bytes)) continue;
      spans_.add(part.file->extent().start, "unaccounted", "unaccounted bytes");
      spans_.add(part.file->extent().end, "unaccounted", "another of the joined files");
    }
  }

  void addFooter(Range bytes) {
    const Footer& footer = file_.footer();
    if (footer.isEncrypted) {
      const Structure crypto = Structure::FileCryptoMetaData;
      spans_.addFields(*ThriftNode::parse(crypto, footer.stored.view, ThriftNode::kWhole, nullptr), bytes.start);
      return spans_.add(bytes.end, "encrypted", "file metadata");
    }
    spans_.addFields(*footerTreeOf(inspected_), bytes.start);
    if (footer.decryption) spans_.add(bytes.end, "encrypted", "signature");
  }

  Task<> addPartOfChunk(const Region& region) {
    const Result<Chunk> chunk = attempt([&] { return file_.chunk(region.rowGroup, region.leaf); });
    if (chunk && region.kind == RegionKind::Chunk) co_return co_await addPageSpans(spans_, inspected_, *chunk, input_);
    // Only a missing key lets a chunk have regions and yet fail.
    if (region.kind != RegionKind::ChunkMetadata && (!chunk || chunk->cipher))
      co_return spans_.add(region.bytes.end, "encrypted", "encrypted bytes");

    const bool isBloomFilter = region.kind == RegionKind::BloomFilter;
    const int64_t most = isBloomFilter ? kKiB : limits::kPageBytes / 4;
    const Bytes bytes = co_await read(region.bytes.within({0, region.bytes.start + most}));
    const ValueType& type = file_.schema().leaf(region.leaf).type;
    const auto root = ThriftNode::parse(structureOf(region.kind, bytes), bytes, 2, &type);
    if (!root) co_return spans_.add(region.bytes.end, "unaccounted", "bytes that are not Thrift");
    spans_.addFields(*root, region.bytes.start);
    if (isBloomFilter) spans_.add(region.bytes.end, "bitset", "bitset");
  }

  const Inspected& inspected_;
  const File& file_;
  SpanWriter spans_;
  ReadAhead input_;
  /// What the last `read` gave.
  SharedBytes held_;
};

}  // namespace

Task<> writeSpans(JsonWriter& json, const Inspected& inspected, Range window) {
  if (window.size() > kLargestWindow)
    fail(Cause::BadQuery, "Expected a range of at most ", Counted{kLargestWindow, "byte"}, ", found ", window.size(),
         " bytes.");
  const auto regions = co_await regionsOf(inspected);
  Annotator annotator(json, inspected, window);
  co_await annotator.readWindow();
  const auto isBefore = [&](const Region& region) { return region.bytes.end <= window.start; };
  json.beginArray();
  for (const Region* region = std::ranges::partition_point(*regions, isBefore);
       region != regions->end() && !region->bytes.within(window).empty(); ++region) {
    co_await yieldToHost();
    co_await annotator.add(*region);
  }
  json.endArray();
}

}  // namespace floorplan
