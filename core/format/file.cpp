#include "format/file.h"

#include <algorithm>

#include "base/limits.h"

namespace floorplan {
namespace {

/// Sizes and offsets from a footer are clamped, so that no sum of a few can overflow.
int64_t sane(int64_t number) { return std::clamp<int64_t>(number, 0, int64_t{1} << 52); }

std::optional<Range> rangeAt(int64_t base, std::optional<int64_t> offset, std::optional<int32_t> length) {
  if (offset.value_or(0) <= 0) return std::nullopt;
  return Range{0, sane(length.value_or(0))}.shifted(base + sane(*offset));
}

/// Writers give a dictionary offset of zero for none, or none although there is a dictionary at the data's offset.
int64_t firstPageOffset(const ColumnMetaData& meta) {
  const int64_t dictionary = meta.dictionaryPageOffset.value_or(0);
  const bool isFirst =
      dictionary >= kMagicSize && (dictionary < meta.dataPageOffset || meta.dataPageOffset < kMagicSize);
  return sane(isFirst ? dictionary : meta.dataPageOffset);
}

}  // namespace

const Leaf& Chunk::leaf() const { return file->schema().leaf(leafIndex); }

int64_t Chunk::rows() const { return file->rowGroup(rowGroup).numRows; }

bool Chunk::mayUseDictionary() const { return std::ranges::any_of(meta.encodings, usesDictionary); }

bool Chunk::usesOnlyDictionary() const {
  if (meta.encodingStats && !meta.encodingStats->empty()) {
    return mayUseDictionary() && std::ranges::all_of(*meta.encodingStats, [](const PageEncodingStats& pages) {
             return pages.pageType == PageType::DictionaryPage || usesDictionary(pages.encoding);
           });
  }
  // Without page counts, PLAIN in the list may be the dictionary's own encoding or a fallback.
  return mayUseDictionary() && std::ranges::all_of(meta.encodings, [](Encoding encoding) {
           return usesDictionary(encoding) || encoding == Encoding::Rle || encoding == Encoding::BitPacked;
         });
}

Finding Chunk::place(Finding finding) const {
  finding.rowGroup = rowGroup;
  finding.leaf = leafIndex;
  finding.column = leaf().path;
  return finding;
}

File::File(std::shared_ptr<const Source> source, Range extent, Range footerBytes, Footer footer)
    : source_(std::move(source)), extent_(extent), footerBytes_(footerBytes), footer_(std::move(footer)) {
  static thread_local uint64_t opened = 0;
  cacheId_ = ++opened;
}

ColumnChunk File::entry(int rowGroup, int leaf) const {
  const auto& chunks = footer_.meta.rowGroups[rowGroup].columns;
  if (chunks.empty()) return {.metaData = ColumnMetaData{}};
  return thrift::parseOr<ColumnChunk>(Cause::FooterDamaged, "a column chunk's metadata in the footer",
                                      chunks[leaf].bytes);
}

void File::decrypt(Chunk& chunk, ColumnChunk& entry) const {
  if (!footer_.decryption) fail(Cause::FooterDamaged, "Expected an encryption algorithm in the footer, found none.");
  const std::string& path = chunk.leaf().path;
  Cipher cipher = footer_.decryption->chunkCipher(*entry.cryptoMetadata, path);
  cipher.rowGroup = rowGroup(chunk.rowGroup).ordinal.value_or(chunk.rowGroup);
  cipher.leaf = chunk.leafIndex;
  if (entry.encryptedColumnMetadata) {
    std::optional<Output> plain = cipher.open(Module::ColumnMetaData, *entry.encryptedColumnMetadata);
    if (!plain) fail(footer_.decryption->wrongChunkKey(*entry.cryptoMetadata, path));
    chunk.decrypted = share(std::move(*plain));
    entry.metaData = thrift::parseOr<ColumnMetaData>(Cause::FooterDamaged, "column metadata", chunk.decrypted.view);
  }
  chunk.cipher = std::move(cipher);
}

Chunk File::resolve(int rowGroup, int leaf, bool withKey) const {
  Chunk chunk{.file = this, .rowGroup = rowGroup, .leafIndex = leaf};
  ColumnChunk entry = this->entry(rowGroup, leaf);
  if (entry.filePath && !entry.filePath->empty()) {
    fail(Cause::Unsupported, "Column ", chunk.leaf().path, " is stored in another file, ", *entry.filePath,
         ", which Floorplan does not follow.");
  }
  if (entry.cryptoMetadata && withKey) decrypt(chunk, entry);
  if (!entry.metaData) fail(Cause::FooterDamaged, "Expected metadata for column ", chunk.leaf().path, ", found none.");
  chunk.meta = std::move(*entry.metaData);
  chunk.meta.numValues = sane(chunk.meta.numValues);
  chunk.meta.totalUncompressedSize = sane(chunk.meta.totalUncompressedSize);
  chunk.meta.dataPageOffset = sane(chunk.meta.dataPageOffset);
  chunk.bytes = Range{0, sane(chunk.meta.totalCompressedSize)}.shifted(extent_.start + firstPageOffset(chunk.meta));
  chunk.offsetIndex = rangeAt(extent_.start, entry.offsetIndexOffset, entry.offsetIndexLength);
  chunk.columnIndex = rangeAt(extent_.start, entry.columnIndexOffset, entry.columnIndexLength);
  chunk.bloomFilter = rangeAt(extent_.start, chunk.meta.bloomFilterOffset, chunk.meta.bloomFilterLength);
  return chunk;
}

Chunk File::chunk(int rowGroup, int leaf) const {
  try {
    return resolve(rowGroup, leaf, true);
  } catch (Failure& failure) {
    if (failure.finding.cause == Cause::FooterDamaged && !isRebuilt()) failure.finding.at(footerBytes_);
    fail(Chunk{.file = this, .rowGroup = rowGroup, .leafIndex = leaf}.place(failure.finding));
  }
}

std::optional<Chunk> File::outline(int rowGroup, int leaf) const {
  for (const bool withKey : {true, false}) {
    if (Result<Chunk> chunk = attempt([&] { return resolve(rowGroup, leaf, withKey); })) return std::move(*chunk);
  }
  return std::nullopt;
}

int64_t File::nextStructure(const Chunk& chunk) const {
  int64_t next = dataEnd();
  const auto consider = [&](std::optional<Range> other) {
    if (other && other->start > chunk.bytes.start) next = std::min(next, other->start);
  };
  const int leaves = schema().leafCount();
  for (int group = chunk.rowGroup; group < std::min(chunk.rowGroup + 2, rowGroupCount()); ++group) {
    for (int i = 0; i < leaves && next != chunk.bytes.end; ++i) {
      // Chunks are nearly always in order, so starting at the neighbour ends the search at once.
      const int leaf = group == chunk.rowGroup ? (chunk.leafIndex + 1 + i) % leaves : i;
      const std::optional<Chunk> other = outline(group, leaf);
      if (!other) continue;
      if (!other->bytes.empty()) consider(other->bytes);
      consider(other->bloomFilter);
      consider(other->columnIndex);
      consider(other->offsetIndex);
    }
  }
  return next;
}

}  // namespace floorplan
