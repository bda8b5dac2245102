#pragma once

#include "format/file.h"
#include "format/page_metadata.h"

namespace floorplan {

/// A page header that makes sense, and its place in the source.
struct PageFrame {
  PageHeader header;
  Range bytes;
  int64_t body = 0;
  /// The header can be read here, but not by readers that insist on each integer's width.
  bool isIrregular = false;
  /// Its checksum is 0, which Parquet.jl writes for none. `header` is then without one.
  bool hasZeroChecksum = false;
  /// What the header's statistics point into.
  std::shared_ptr<const void> owner;

  bool isData() const { return header.type == PageType::DataPage || header.type == PageType::DataPageV2; }
  bool isDictionary() const { return header.type == PageType::DictionaryPage; }
  bool isV2() const { return header.type == PageType::DataPageV2; }
  /// Nulls included.
  int32_t valueCount() const;
  Encoding encoding() const;
  /// The bytes at the front of a V2 page, which are never compressed. 0 for other pages.
  int32_t levelsSize() const;
  /// A copy that does not hold the bytes that it was read from.
  PageFrame withoutStatistics() const;
};

/// Why bytes are not a page header.
struct NoHeader {
  std::string found;
  /// More bytes might make them one.
  bool ranOut = false;
};

/// Which page of an encrypted chunk is expected: that is part of what its header authenticates.
struct PageOrdinal {
  const Cipher* cipher = nullptr;
  int dataPages = 0;
};

/// Parses the header that `bytes`, which are at `offset`, begin with.
std::expected<PageFrame, NoHeader> parsePageHeader(const SharedBytes& bytes, int64_t offset, PageOrdinal ordinal = {});

/// The same from a source, reading on as far as `until` if it must read, and further for a long header.
Task<std::expected<PageFrame, NoHeader>> readPageHeader(ReadAhead& input, int64_t offset, int64_t until,
                                                        PageOrdinal ordinal = {});

/// The next page header that starts within `range`, by searching. Bytes that only look like one are not enough: it must
/// end within `limit`.
Task<std::optional<PageFrame>> findPageHeader(ReadAhead& input, Range range, int64_t limit);

}  // namespace floorplan
