#pragma once

#include "format/footer.h"
#include "io/source.h"

namespace floorplan {

class File;

/// A column chunk's metadata, parsed, with its offsets made offsets of the source.
struct Chunk {
  const File* file = nullptr;
  int rowGroup = 0;
  int leafIndex = 0;
  ColumnMetaData meta;
  /// Its pages, as the footer has them.
  Range bytes;
  std::optional<Range> offsetIndex;
  std::optional<Range> columnIndex;
  /// Empty where the writer did not record the length.
  std::optional<Range> bloomFilter;
  std::optional<Cipher> cipher;
  /// What `meta` points into, if it had to be decrypted.
  SharedBytes decrypted;

  const Leaf& leaf() const;
  int64_t rows() const;
  bool mayUseDictionary() const;
  /// Whether the footer promises that every data page is dictionary-encoded.
  bool usesOnlyDictionary() const;
  /// Adds the chunk's place to a finding.
  Finding place(Finding finding) const;
};

/// One Parquet file: a footer, and where in a source its offsets count from.
class File {
 public:
  /// `extent` runs from the first magic to the end of the last. `footerBytes` is empty for a footer that salvage wrote.
  File(std::shared_ptr<const Source> source, Range extent, Range footerBytes, Footer footer);

  const Source& source() const { return *source_; }
  const Footer& footer() const { return footer_; }
  const Schema& schema() const { return *footer_.schema; }
  Range extent() const { return extent_; }
  Range footerBytes() const { return footerBytes_; }
  bool isRebuilt() const { return footerBytes_.empty(); }
  /// Where the pages and indexes end.
  int64_t dataEnd() const { return isRebuilt() ? extent_.end : footerBytes_.start; }
  /// Why a chunk may hold fewer rows than its row group.
  Cause whyRowsAreMissing() const { return whyRowsAreMissing_; }
  void blameMissingRowsOn(Cause cause) { whyRowsAreMissing_ = cause; }
  /// Different for every file that this module opens.
  uint64_t cacheId() const { return cacheId_; }

  int rowGroupCount() const { return static_cast<int>(footer_.meta.rowGroups.size()); }
  const RowGroup& rowGroup(int index) const { return footer_.meta.rowGroups[index]; }
  void correctRowCount(int rowGroup, int64_t rows) { footer_.meta.rowGroups[rowGroup].numRows = rows; }

  /// Fails where the chunk cannot be read at all: a missing key, an external file, metadata that does not parse.
  Chunk chunk(int rowGroup, int leaf) const;
  /// As much as can be known without a key: enough to draw the chunk, not to read it. Nothing if even that fails.
  std::optional<Chunk> outline(int rowGroup, int leaf) const;
  /// The first byte after a chunk's start that the footer gives to something else.
  int64_t nextStructure(const Chunk& chunk) const;

 private:
  ColumnChunk entry(int rowGroup, int leaf) const;
  Chunk resolve(int rowGroup, int leaf, bool withKey) const;
  void decrypt(Chunk& chunk, ColumnChunk& entry) const;

  std::shared_ptr<const Source> source_;
  Range extent_;
  Range footerBytes_;
  Footer footer_;
  uint64_t cacheId_;
  Cause whyRowsAreMissing_ = Cause::MetadataMismatch;
};

}  // namespace floorplan
