#pragma once

#include "inspect/inspected.h"

namespace floorplan {

/// As `REGION_KINDS`.
enum class RegionKind : uint8_t {
  Magic,
  Chunk,
  ChunkMetadata,
  BloomFilter,
  ColumnIndex,
  OffsetIndex,
  Footer,
  FooterLength,
  Unaccounted,
};

/// As `ENCODING_CLASSES`.
enum class EncodingClass : int8_t { NotAChunk = -1, None, Plain, Dictionary, Fallback, Delta, Split, Rle };

/// Bytes that are one thing. -1 stands for "does not apply" or "not recorded".
struct Region {
  Range bytes;
  RegionKind kind = RegionKind::Unaccounted;
  int32_t rowGroup = -1;
  int32_t leaf = -1;
  EncodingClass encoding = EncodingClass::NotAChunk;
  int64_t uncompressedSize = -1;
  int64_t values = -1;
  int64_t nulls = -1;
};

using Regions = Buffer<Region>;

/// In order, and covering each byte of the source once. Where the footer gives bytes to two things, the first of them
/// ends where the second starts.
Task<std::shared_ptr<const Regions>> regionsOf(const Inspected& inspected);

/// `Layout`'s arrays of doubles, in the order that it lists them.
std::vector<Output> layoutArrays(const Regions& regions);

}  // namespace floorplan
