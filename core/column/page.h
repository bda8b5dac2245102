#pragma once

#include "encoding/values.h"
#include "format/page_header.h"

namespace floorplan {

/// A data page, decoded whole. An entry is one pair of levels; those that are not null each have a value.
struct Page {
  size_t entries = 0;
  size_t valueCount = 0;
  /// The rows that start in it. Entries before the first of them end the previous page's last row.
  size_t rows = 0;
  uint8_t maxDefinition = 0;
  /// Empty where no entry is null, and where the column does not repeat.
  Buffer<uint8_t> definitions;
  Buffer<uint8_t> repetitions;
  /// Its own values, or the dictionary that `indices` point into.
  std::shared_ptr<const Values> values;
  Buffer<uint32_t> indices;
  bool isIndexed = false;
  /// One more than the greatest index.
  uint64_t indicesReach = 0;
  /// Its bytes held just as many entries as its header says, and no more.
  bool isExact = true;

  uint8_t definition(size_t entry) const { return definitions.empty() ? maxDefinition : definitions[entry]; }
  uint8_t repetition(size_t entry) const { return repetitions.empty() ? 0 : repetitions[entry]; }
  Bytes value(size_t index) const { return (*values)[isIndexed ? indices[index] : index]; }

  /// The entry at which the row starts that comes `skip` rows after the first to start at or after `from`.
  size_t findRow(size_t from, size_t skip) const;
  size_t countValues(size_t begin, size_t end) const;
  /// Without `values`, which it may share.
  size_t memory() const;
};

/// How a chunk's pages are stored.
struct PageStorage {
  Codec codec = Codec::Uncompressed;
  PageOrdinal ordinal;
};

/// Checks a page's body against its checksum, decrypts and decompresses it. A V2 page's levels stay at the front.
Output unpackPage(const PageFrame& frame, Bytes body, PageStorage storage);

/// A dictionary-encoded page comes without values: see `attachDictionary`.
Page decodeDataPage(const Leaf& leaf, const PageFrame& frame, Output unpacked);
Values decodeDictionary(const Leaf& leaf, const PageFrame& frame, Output unpacked);
void attachDictionary(Page& page, std::shared_ptr<const Values> dictionary);
/// The rows that start in a page, from its repetition levels alone.
size_t countRows(const Leaf& leaf, const PageFrame& frame, Bytes unpacked);

/// Where the three parts of an unpacked data page are.
struct PageSections {
  Bytes repetitions;
  Bytes definitions;
  Bytes values;
};
PageSections splitPage(const Leaf& leaf, const PageFrame& frame, Bytes unpacked);

}  // namespace floorplan
