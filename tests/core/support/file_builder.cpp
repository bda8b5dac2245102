#include "support/file_builder.h"

#include <set>

#include "format/footer.h"
#include "thrift/writer.h"

namespace floorplan::test {
namespace {

std::string encodeLevels(const Entries& entries, uint8_t Entry::* level, uint8_t most, PageStyle style) {
  if (most == 0) return {};
  Numbers levels;
  for (const Entry& entry : entries) levels.push_back(entry.*level);
  if (style.levels == Encoding::BitPacked) return packBits(levels, std::bit_width(most), BitOrder::MostFirst);
  const std::string run = levels.empty() ? "" : packedRun(levels, std::bit_width(most));
  return style.isV2 ? run : withLength(run);
}

std::string encodePlain(const Leaf& leaf, const Entries& entries) {
  std::string bytes;
  for (const Entry& entry : entries) {
    if (entry.value) bytes += leaf.type.width == 0 ? withLength(*entry.value) : *entry.value;
  }
  return bytes;
}

std::string compressed(Codec codec, const std::string& bytes) {
  if (codec == Codec::Uncompressed) return bytes;
  Output out;
  appendSnappy(out, bytes);
  return std::string(out.view());
}

std::vector<Encoding> encodingsIn(const RawChunk& chunk) {
  std::set encodings{Encoding::Plain, Encoding::Rle};
  for (const RawPage& page : chunk.pages) {
    if (const auto& v1 = page.header.dataPageHeader) encodings.insert({v1->encoding, v1->definitionLevelEncoding});
  }
  return {encodings.begin(), encodings.end()};
}

}  // namespace

Node leafNode(Repetition repetition, std::string name, SchemaElement type) {
  type.repetitionType = repetition;
  type.name = std::move(name);
  return {std::move(type)};
}

Node groupNode(Repetition repetition, std::string name, const std::vector<Node>& children,
               std::optional<ConvertedType> annotation) {
  Node node = leafNode(repetition, std::move(name), {.numChildren = children.size(), .convertedType = annotation});
  for (const Node& child : children) node.insert(node.end(), child.begin(), child.end());
  return node;
}

Entries counting(int from, int to) {
  Entries entries;
  for (int value = from; value < to; ++value) entries.push_back({.value = int32(value)});
  return entries;
}

RawPage dataPage(const Leaf& leaf, const Entries& entries, PageStyle style) {
  const std::string repetitions = encodeLevels(entries, &Entry::repetition, leaf.maxRepetition, style);
  const std::string definitions = encodeLevels(entries, &Entry::definition, leaf.maxDefinition, style);
  const std::string levels = repetitions + definitions;
  const std::string values = encodePlain(leaf, entries);
  const auto count = static_cast<int32_t>(entries.size());
  const auto rows = static_cast<int32_t>(std::ranges::count(entries, 0, &Entry::repetition));
  RawPage page{.rows = rows};
  if (style.isV2) {
    page.body = levels + compressed(style.codec, values);
    page.header.type = PageType::DataPageV2;
    page.header.dataPageHeaderV2 = {
        .numValues = count,
        .numNulls = static_cast<int32_t>(std::ranges::count_if(entries, [](const Entry& one) { return !one.value; })),
        .numRows = rows,
        .definitionLevelsByteLength = static_cast<int32_t>(definitions.size()),
        .repetitionLevelsByteLength = static_cast<int32_t>(repetitions.size())};
  } else {
    page.body = compressed(style.codec, levels + values);
    page.header.dataPageHeader = {count, Encoding::Plain, style.levels, style.levels};
  }
  page.header.uncompressedPageSize = static_cast<int32_t>(levels.size() + values.size());
  page.header.compressedPageSize = static_cast<int32_t>(page.body.size());
  page.header.crc = crc32Of(page.body);
  return page;
}

FileBuilder::FileBuilder(const std::vector<Node>& columns)
    : plan_{.schema = groupNode(Repetition::Required, "schema", columns)}, schema_(plan_.schema), bytes_(kMagic) {
  plan_.columnOrders.emplace(schema_.leafCount(), ColumnOrder{.typeOrder = Tag{}});
}

ColumnChunk FileBuilder::addChunk(const Leaf& leaf, const RawChunk& chunk) {
  ColumnMetaData meta{.type = leaf.type.physical,
                      .encodings = encodingsIn(chunk),
                      .pathInSchema = std::vector<Bytes>(leaf.names.begin(), leaf.names.end()),
                      .codec = chunk.codec,
                      .dataPageOffset = std::ssize(bytes_)};
  OffsetIndex& index = indexes_.emplace_back();
  int64_t rows = 0;
  for (const RawPage& page : chunk.pages) {
    const std::string header(thrift::serialize(page.header).view());
    if (!page.header.dictionaryPageHeader)
      index.pageLocations.push_back({std::ssize(bytes_), static_cast<int32_t>(header.size() + page.body.size()), rows});
    bytes_ += header + page.body;
    rows += page.rows;
    meta.totalUncompressedSize += std::ssize(header) + page.header.uncompressedPageSize;
    if (page.header.dataPageHeader) meta.numValues += page.header.dataPageHeader->numValues;
    if (page.header.dataPageHeaderV2) meta.numValues += page.header.dataPageHeaderV2->numValues;
  }
  meta.totalCompressedSize = std::ssize(bytes_) - meta.dataPageOffset;
  ColumnChunk entry{.fileOffset = 0, .metaData = std::move(meta)};
  if (chunk.edit) chunk.edit(entry);
  return entry;
}

FileBuilder& FileBuilder::addGroup(const std::vector<RawChunk>& chunks) {
  PlannedGroup& group = plan_.groups.emplace_back();
  for (const RawPage& page : chunks[0].pages) group.rows += page.rows;
  for (const RawChunk& chunk : chunks) group.chunks.push_back(addChunk(leaf(std::ssize(group.chunks)), chunk));
  return *this;
}

FileBuilder& FileBuilder::addEntries(const std::vector<Entries>& leaves) {
  std::vector<RawChunk> chunks;
  chunks.reserve(leaves.size());
  for (const Entries& entries : leaves) chunks.push_back({{dataPage(leaf(std::ssize(chunks)), entries)}});
  return addGroup(chunks);
}

FileBuilder& FileBuilder::addOffsetIndexes() {
  auto index = indexes_.begin();
  for (PlannedGroup& group : plan_.groups) {
    for (ColumnChunk& chunk : group.chunks) {
      const Output stored = thrift::serialize(*index++);
      chunk.offsetIndexOffset = bytes_.size();
      chunk.offsetIndexLength = stored.size();
      bytes_ += stored.view();
    }
  }
  return *this;
}

std::string FileBuilder::finish() const { return bytes_ + fileEnd(writeFooter(plan_).view()); }

std::string fileEnd(Bytes footer) { return message(footer, littleEndian<uint32_t>(footer.size()), kMagic); }

}  // namespace floorplan::test
