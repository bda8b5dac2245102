#pragma once

#include "format/file.h"
#include "format/page_metadata.h"

/// A chunk's indexes only make reading faster, so one that is absent, or that makes no sense, is simply not used.
namespace floorplan {

/// Locations in order, inside the file and the row group, with offsets of the source.
Task<std::optional<std::vector<PageLocation>>> readPageLocations(const Chunk& chunk);

struct PageBounds {
  ColumnIndex index;
  /// What `index` points into.
  SharedBytes bytes;

  size_t pageCount() const { return index.nullPages.size(); }
  /// One page's entry in the form of a chunk's statistics.
  Statistics statistics(size_t page) const;
};

Task<std::optional<PageBounds>> readPageBounds(const Chunk& chunk);

/// A split-block Bloom filter.
struct BloomFilter {
  SharedBytes bitset;
  /// The header and the bitset, in the source.
  Range bytes;

  /// `value` as PLAIN stores it, without a length.
  bool mayContain(Bytes value) const;
};

/// The hash by which a Bloom filter knows a value.
uint64_t bloomHash(Bytes value);
/// Appends the header and the bitset of a filter of these distinct hashes, with about 1% of false positives or fewer.
void appendBloomFilter(Output& out, std::span<const uint64_t> hashes);

Task<std::optional<BloomFilter>> readBloomFilter(const Chunk& chunk);

}  // namespace floorplan
