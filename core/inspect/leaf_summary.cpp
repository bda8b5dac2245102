#include "inspect/leaf_summary.h"

#include <algorithm>

#include "column/key.h"
#include "format/statistics.h"
#include "inspect/chunk_facts.h"

namespace floorplan {
namespace {

std::optional<int64_t> plainSizeOf(const Chunk& chunk, std::optional<int64_t> nulls) {
  constexpr int64_t kLengthSize = 4;
  if (!nulls) return std::nullopt;
  const ValueType& type = chunk.leaf().type;
  const int64_t count = chunk.meta.numValues - *nulls;
  if (type.physical == PhysicalType::Boolean) return (count + 7) / 8;
  if (type.width > 0) return std::min(count, INT64_MAX / type.width) * type.width;
  if (count == 0) return 0;
  const auto text = chunk.meta.sizeStatistics ? chunk.meta.sizeStatistics->unencodedByteArrayDataBytes : std::nullopt;
  return text >= 0 ? std::optional(std::min(*text, INT64_MAX / 2) + (count * kLengthSize)) : std::nullopt;
}

void addIfKnown(std::optional<int64_t>& total, std::optional<int64_t> amount) {
  total&& amount ? addTo(*total, *amount) : total.reset();
}

template <class T>
void include(std::vector<T>& set, T item) {
  if (!std::ranges::contains(set, item)) set.push_back(item);
}

class Summarizer {
 public:
  void add(LeafSummary& leaf, const Chunk& chunk) {
    const std::optional<int64_t> nulls = nullsOf(chunk);
    const int64_t size = chunk.bytes.size();
    addTo(leaf.compressedSize, size);
    addTo(leaf.encodedSize, chunk.meta.totalUncompressedSize);
    addTo(leaf.values, chunk.meta.numValues);
    addIfKnown(leaf.nulls, nulls);
    addIfKnown(leaf.plainSize, plainSizeOf(chunk, nulls));
    include(leaf.codecs, chunk.meta.codec);
    for (const Encoding encoding : chunk.meta.encodings) include(leaf.encodings, encoding);
    if (chunk.meta.codec == Codec::Uncompressed) addTo(leaf.uncompressedBytes, size);
    if (!chunk.offsetIndex && size > kChunkWorthIndexing) addTo(leaf.unindexedBytes, size);
    if (nulls == chunk.meta.numValues) return;
    ++leaf.chunks;
    leaf.fallbacks += fellBack(chunk) ? 1 : 0;
    addBounds(leaf, chunk.leaf().type, boundsOf(chunk));
  }

 private:
  void addBounds(LeafSummary& leaf, const ValueType& type, const Bounds& bounds) {
    leaf.lacksBounds |= !bounds.min;
    if (!bounds.min) return;
    ++leaf.withBounds;
    if (const Bytes key = keyOf(type, *bounds.min, scratch_); !leaf.min || key < leaf.min->key)
      leaf.min = {std::string(*bounds.min), std::string(key)};
    if (const Bytes key = keyOf(type, *bounds.max, scratch_); !leaf.max || key > leaf.max->key)
      leaf.max = {std::string(*bounds.max), std::string(key)};
    if (type.isNumber() || type.isTemporal())
      leaf.reaches.push_back({asDouble(type, *bounds.min), asDouble(type, *bounds.max)});
  }

  Output scratch_;
};

}  // namespace

Task<std::shared_ptr<const LeafSummaries>> summarizeLeaves(const Inspected& inspected) {
  const LruCache::Key key = inspected.keyOf(Inspected::Memo::Summaries);
  if (auto known = pageCache().general().find<LeafSummaries>(key)) co_return known;
  const File& file = inspected.file();
  const auto leaves = std::make_shared<LeafSummaries>(inspected.leafCount());
  Summarizer summarizer;
  size_t memory = leaves->size() * sizeof(LeafSummary);
  for (int rowGroup = 0; rowGroup < file.rowGroupCount(); ++rowGroup) {
    co_await yieldToHost();
    for (int index = 0; index < std::ssize(file.rowGroup(rowGroup).columns); ++index, memory += sizeof(Reach)) {
      LeafSummary& leaf = (*leaves)[index];
      if (const std::optional<Chunk> chunk = file.outline(rowGroup, index)) {
        summarizer.add(leaf, *chunk);
      } else {
        leaf.nulls = leaf.plainSize = std::nullopt;
        leaf.lacksBounds = true;
      }
    }
  }
  pageCache().general().put(key, leaves, memory);
  co_return leaves;
}

Task<> writeLeafTotals(JsonWriter& json, const Inspected& inspected) {
  const auto leaves = co_await summarizeLeaves(inspected);
  json.beginArray();
  for (int index = 0; const LeafSummary& leaf : *leaves) {
    const ValueType& type = inspected.file().schema().leaf(index).type;
    json.beginObject();
    json.field("leaf", index);
    json.field("compressedSize", leaf.compressedSize);
    json.field("encodedSize", leaf.encodedSize);
    json.field("plainSize", leaf.plainSize);
    json.field("values", leaf.values);
    if (inspected.trusts(index)) json.field("nulls", leaf.nulls);
    if (inspected.trusts(index) && leaf.min && !leaf.lacksBounds) {
      json.field("min", boundText(type, leaf.min->value));
      json.field("max", boundText(type, leaf.max->value));
    }
    json.field("codecs", leaf.codecs);
    json.field("encodings", leaf.encodings);
    json.field("fallbacks", leaf.fallbacks);
    json.endObject();
    ++index;
  }
  json.endArray();
}

}  // namespace floorplan
