#pragma once

#include "format/chunk_metadata.h"

/// The structs in parquet.thrift that describe pages: their headers, their indexes and Bloom filters.
namespace floorplan {

struct DataPageHeader {
  int32_t numValues = 0;
  Encoding encoding{};
  Encoding definitionLevelEncoding{};
  Encoding repetitionLevelEncoding{};
  std::optional<Statistics> statistics;

  void fields(this auto& self, auto&& f) {
    f(1, "num_values", self.numValues);
    f(2, "encoding", self.encoding);
    f(3, "definition_level_encoding", self.definitionLevelEncoding);
    f(4, "repetition_level_encoding", self.repetitionLevelEncoding);
    f(5, "statistics", self.statistics);
  }
};

struct DictionaryPageHeader {
  int32_t numValues = 0;
  Encoding encoding{};
  std::optional<bool> isSorted;

  void fields(this auto& self, auto&& f) {
    f(1, "num_values", self.numValues);
    f(2, "encoding", self.encoding);
    f(3, "is_sorted", self.isSorted);
  }
};

struct DataPageHeaderV2 {
  int32_t numValues = 0;
  int32_t numNulls = 0;
  int32_t numRows = 0;
  Encoding encoding{};
  int32_t definitionLevelsByteLength = 0;
  int32_t repetitionLevelsByteLength = 0;
  std::optional<bool> isCompressed;
  std::optional<Statistics> statistics;

  void fields(this auto& self, auto&& f) {
    f(1, "num_values", self.numValues);
    f(2, "num_nulls", self.numNulls);
    f(3, "num_rows", self.numRows);
    f(4, "encoding", self.encoding);
    f(5, "definition_levels_byte_length", self.definitionLevelsByteLength);
    f(6, "repetition_levels_byte_length", self.repetitionLevelsByteLength);
    f(7, "is_compressed", self.isCompressed);
    f(8, "statistics", self.statistics);
  }
};

struct PageHeader {
  PageType type{};
  int32_t uncompressedPageSize = 0;
  int32_t compressedPageSize = 0;
  std::optional<int32_t> crc;
  std::optional<DataPageHeader> dataPageHeader;
  std::optional<Tag> indexPageHeader;
  std::optional<DictionaryPageHeader> dictionaryPageHeader;
  std::optional<DataPageHeaderV2> dataPageHeaderV2;

  void fields(this auto& self, auto&& f) {
    f(1, "type", self.type);
    f(2, "uncompressed_page_size", self.uncompressedPageSize);
    f(3, "compressed_page_size", self.compressedPageSize);
    f(4, "crc", self.crc);
    f(5, "data_page_header", self.dataPageHeader);
    f(6, "index_page_header", self.indexPageHeader);
    f(7, "dictionary_page_header", self.dictionaryPageHeader);
    f(8, "data_page_header_v2", self.dataPageHeaderV2);
  }
};

struct PageLocation {
  int64_t offset = 0;
  int32_t compressedPageSize = 0;
  int64_t firstRowIndex = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "offset", self.offset);
    f(2, "compressed_page_size", self.compressedPageSize);
    f(3, "first_row_index", self.firstRowIndex);
  }
};

struct OffsetIndex {
  std::vector<PageLocation> pageLocations;
  std::optional<std::vector<int64_t>> unencodedByteArrayDataBytes;

  void fields(this auto& self, auto&& f) {
    f(1, "page_locations", self.pageLocations);
    f(2, "unencoded_byte_array_data_bytes", self.unencodedByteArrayDataBytes);
  }
};

struct ColumnIndex {
  std::vector<bool> nullPages;
  std::vector<Bytes> minValues;
  std::vector<Bytes> maxValues;
  BoundaryOrder boundaryOrder{};
  std::optional<std::vector<int64_t>> nullCounts;
  std::optional<std::vector<int64_t>> repetitionLevelHistograms;
  std::optional<std::vector<int64_t>> definitionLevelHistograms;
  std::optional<std::vector<int64_t>> nanCounts;

  void fields(this auto& self, auto&& f) {
    f(1, "null_pages", self.nullPages);
    f(2, "min_values", self.minValues);
    f(3, "max_values", self.maxValues);
    f(4, "boundary_order", self.boundaryOrder);
    f(5, "null_counts", self.nullCounts);
    f(6, "repetition_level_histograms", self.repetitionLevelHistograms);
    f(7, "definition_level_histograms", self.definitionLevelHistograms);
    f(8, "nan_counts", self.nanCounts);
  }
};

struct BloomFilterAlgorithm {
  std::optional<Tag> block;

  void fields(this auto& self, auto&& f) { f(1, "BLOCK", self.block); }
};

struct BloomFilterHash {
  std::optional<Tag> xxhash;

  void fields(this auto& self, auto&& f) { f(1, "XXHASH", self.xxhash); }
};

struct BloomFilterCompression {
  std::optional<Tag> uncompressed;

  void fields(this auto& self, auto&& f) { f(1, "UNCOMPRESSED", self.uncompressed); }
};

struct BloomFilterHeader {
  int32_t numBytes = 0;
  BloomFilterAlgorithm algorithm;
  BloomFilterHash hash;
  BloomFilterCompression compression;

  void fields(this auto& self, auto&& f) {
    f(1, "numBytes", self.numBytes);
    f(2, "algorithm", self.algorithm);
    f(3, "hash", self.hash);
    f(4, "compression", self.compression);
  }
};

}  // namespace floorplan
