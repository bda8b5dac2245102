#pragma once

#include "codec/compression.h"
#include "format/schema_element.h"

/// A column chunk's structs in parquet.thrift. Fields that reading can do without are optional here, even where
/// the format requires them.
namespace floorplan {

struct KeyValue {
  Bytes key;
  std::optional<Bytes> value;

  void fields(this auto& self, auto&& f) {
    f(1, "key", self.key);
    f(2, "value", self.value);
  }
};

struct Statistics {
  std::optional<Bytes> max;
  std::optional<Bytes> min;
  std::optional<int64_t> nullCount;
  std::optional<int64_t> distinctCount;
  std::optional<Bytes> maxValue;
  std::optional<Bytes> minValue;
  std::optional<bool> isMaxValueExact;
  std::optional<bool> isMinValueExact;
  std::optional<int64_t> nanCount;

  void fields(this auto& self, auto&& f) {
    f(1, "max", self.max);
    f(2, "min", self.min);
    f(3, "null_count", self.nullCount);
    f(4, "distinct_count", self.distinctCount);
    f(5, "max_value", self.maxValue);
    f(6, "min_value", self.minValue);
    f(7, "is_max_value_exact", self.isMaxValueExact);
    f(8, "is_min_value_exact", self.isMinValueExact);
    f(9, "nan_count", self.nanCount);
  }
};

struct SizeStatistics {
  std::optional<int64_t> unencodedByteArrayDataBytes;
  std::optional<std::vector<int64_t>> repetitionLevelHistogram;
  std::optional<std::vector<int64_t>> definitionLevelHistogram;

  void fields(this auto& self, auto&& f) {
    f(1, "unencoded_byte_array_data_bytes", self.unencodedByteArrayDataBytes);
    f(2, "repetition_level_histogram", self.repetitionLevelHistogram);
    f(3, "definition_level_histogram", self.definitionLevelHistogram);
  }
};

struct BoundingBox {
  std::optional<double> xmin;
  std::optional<double> xmax;
  std::optional<double> ymin;
  std::optional<double> ymax;
  std::optional<double> zmin;
  std::optional<double> zmax;
  std::optional<double> mmin;
  std::optional<double> mmax;

  void fields(this auto& self, auto&& f) {
    f(1, "xmin", self.xmin);
    f(2, "xmax", self.xmax);
    f(3, "ymin", self.ymin);
    f(4, "ymax", self.ymax);
    f(5, "zmin", self.zmin);
    f(6, "zmax", self.zmax);
    f(7, "mmin", self.mmin);
    f(8, "mmax", self.mmax);
  }
};

struct GeospatialStatistics {
  std::optional<BoundingBox> bbox;
  std::optional<std::vector<int32_t>> geospatialTypes;

  void fields(this auto& self, auto&& f) {
    f(1, "bbox", self.bbox);
    f(2, "geospatial_types", self.geospatialTypes);
  }
};

struct PageEncodingStats {
  PageType pageType{};
  Encoding encoding{};
  int32_t count = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "page_type", self.pageType);
    f(2, "encoding", self.encoding);
    f(3, "count", self.count);
  }
};

struct ColumnMetaData {
  PhysicalType type{};
  std::vector<Encoding> encodings;
  std::optional<std::vector<Bytes>> pathInSchema;
  Codec codec{};
  int64_t numValues = 0;
  int64_t totalUncompressedSize = 0;
  int64_t totalCompressedSize = 0;
  std::optional<std::vector<KeyValue>> keyValueMetadata;
  int64_t dataPageOffset = 0;
  std::optional<int64_t> indexPageOffset;
  std::optional<int64_t> dictionaryPageOffset;
  std::optional<Statistics> statistics;
  std::optional<std::vector<PageEncodingStats>> encodingStats;
  std::optional<int64_t> bloomFilterOffset;
  std::optional<int32_t> bloomFilterLength;
  std::optional<SizeStatistics> sizeStatistics;
  std::optional<GeospatialStatistics> geospatialStatistics;

  void fields(this auto& self, auto&& f) {
    f(1, "type", self.type);
    f(2, "encodings", self.encodings);
    f(3, "path_in_schema", self.pathInSchema);
    f(4, "codec", self.codec);
    f(5, "num_values", self.numValues);
    f(6, "total_uncompressed_size", self.totalUncompressedSize);
    f(7, "total_compressed_size", self.totalCompressedSize);
    f(8, "key_value_metadata", self.keyValueMetadata);
    f(9, "data_page_offset", self.dataPageOffset);
    f(10, "index_page_offset", self.indexPageOffset);
    f(11, "dictionary_page_offset", self.dictionaryPageOffset);
    f(12, "statistics", self.statistics);
    f(13, "encoding_stats", self.encodingStats);
    f(14, "bloom_filter_offset", self.bloomFilterOffset);
    f(15, "bloom_filter_length", self.bloomFilterLength);
    f(16, "size_statistics", self.sizeStatistics);
    f(17, "geospatial_statistics", self.geospatialStatistics);
  }
};

struct EncryptionWithColumnKey {
  std::vector<Bytes> pathInSchema;
  std::optional<Bytes> keyMetadata;

  void fields(this auto& self, auto&& f) {
    f(1, "path_in_schema", self.pathInSchema);
    f(2, "key_metadata", self.keyMetadata);
  }
};

struct ColumnCryptoMetaData {
  std::optional<Tag> encryptionWithFooterKey;
  std::optional<EncryptionWithColumnKey> encryptionWithColumnKey;

  void fields(this auto& self, auto&& f) {
    f(1, "ENCRYPTION_WITH_FOOTER_KEY", self.encryptionWithFooterKey);
    f(2, "ENCRYPTION_WITH_COLUMN_KEY", self.encryptionWithColumnKey);
  }
};

struct ColumnChunk {
  std::optional<Bytes> filePath;
  std::optional<int64_t> fileOffset;
  std::optional<ColumnMetaData> metaData;
  std::optional<int64_t> offsetIndexOffset;
  std::optional<int32_t> offsetIndexLength;
  std::optional<int64_t> columnIndexOffset;
  std::optional<int32_t> columnIndexLength;
  std::optional<ColumnCryptoMetaData> cryptoMetadata;
  std::optional<Bytes> encryptedColumnMetadata;

  void fields(this auto& self, auto&& f) {
    f(1, "file_path", self.filePath);
    f(2, "file_offset", self.fileOffset);
    f(3, "meta_data", self.metaData);
    f(4, "offset_index_offset", self.offsetIndexOffset);
    f(5, "offset_index_length", self.offsetIndexLength);
    f(6, "column_index_offset", self.columnIndexOffset);
    f(7, "column_index_length", self.columnIndexLength);
    f(8, "crypto_metadata", self.cryptoMetadata);
    f(9, "encrypted_column_metadata", self.encryptedColumnMetadata);
  }
};

}  // namespace floorplan
