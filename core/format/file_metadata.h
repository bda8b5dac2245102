#pragma once

#include "format/chunk_metadata.h"
#include "thrift/reader.h"

/// The footer's structs in parquet.thrift. Column chunks, which are nearly all of a large footer, stay unparsed.
namespace floorplan {

struct SortingColumn {
  int32_t columnIdx = 0;
  bool descending = false;
  bool nullsFirst = false;

  void fields(this auto& self, auto&& f) {
    f(1, "column_idx", self.columnIdx);
    f(2, "descending", self.descending);
    f(3, "nulls_first", self.nullsFirst);
  }
};

struct RowGroup {
  std::vector<thrift::Raw<ColumnChunk>> columns;
  std::optional<int64_t> totalByteSize;
  int64_t numRows = 0;
  std::optional<std::vector<SortingColumn>> sortingColumns;
  std::optional<int64_t> fileOffset;
  std::optional<int64_t> totalCompressedSize;
  std::optional<int16_t> ordinal;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "total_byte_size", self.totalByteSize);
    f(3, "num_rows", self.numRows);
    f(4, "sorting_columns", self.sortingColumns);
    f(5, "file_offset", self.fileOffset);
    f(6, "total_compressed_size", self.totalCompressedSize);
    f(7, "ordinal", self.ordinal);
  }
};

struct ColumnOrder {
  std::optional<Tag> typeOrder;
  std::optional<Tag> ieee754TotalOrder;
  std::optional<Tag> int96TimestampOrder;

  void fields(this auto& self, auto&& f) {
    f(1, "TYPE_ORDER", self.typeOrder);
    f(2, "IEEE_754_TOTAL_ORDER", self.ieee754TotalOrder);
    f(3, "INT96_TIMESTAMP_ORDER", self.int96TimestampOrder);
  }
};

struct AesParameters {
  std::optional<Bytes> aadPrefix;
  std::optional<Bytes> aadFileUnique;
  std::optional<bool> supplyAadPrefix;

  void fields(this auto& self, auto&& f) {
    f(1, "aad_prefix", self.aadPrefix);
    f(2, "aad_file_unique", self.aadFileUnique);
    f(3, "supply_aad_prefix", self.supplyAadPrefix);
  }
};

struct EncryptionAlgorithm {
  std::optional<AesParameters> aesGcmV1;
  std::optional<AesParameters> aesGcmCtrV1;

  void fields(this auto& self, auto&& f) {
    f(1, "AES_GCM_V1", self.aesGcmV1);
    f(2, "AES_GCM_CTR_V1", self.aesGcmCtrV1);
  }
};

struct FileMetaData {
  int32_t version = 0;
  std::vector<thrift::Raw<SchemaElement>> schema;
  int64_t numRows = 0;
  std::vector<RowGroup> rowGroups;
  std::optional<std::vector<KeyValue>> keyValueMetadata;
  std::optional<Bytes> createdBy;
  std::optional<std::vector<ColumnOrder>> columnOrders;
  std::optional<EncryptionAlgorithm> encryptionAlgorithm;
  std::optional<Bytes> footerSigningKeyMetadata;

  void fields(this auto& self, auto&& f) {
    f(1, "version", self.version);
    f(2, "schema", self.schema);
    f(3, "num_rows", self.numRows);
    f(4, "row_groups", self.rowGroups);
    f(5, "key_value_metadata", self.keyValueMetadata);
    f(6, "created_by", self.createdBy);
    f(7, "column_orders", self.columnOrders);
    f(8, "encryption_algorithm", self.encryptionAlgorithm);
    f(9, "footer_signing_key_metadata", self.footerSigningKeyMetadata);
  }
};

struct FileCryptoMetaData {
  EncryptionAlgorithm encryptionAlgorithm;
  std::optional<Bytes> keyMetadata;

  void fields(this auto& self, auto&& f) {
    f(1, "encryption_algorithm", self.encryptionAlgorithm);
    f(2, "key_metadata", self.keyMetadata);
  }
};

}  // namespace floorplan
