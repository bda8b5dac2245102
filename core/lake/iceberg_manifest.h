#pragma once

#include "lake/iceberg_metadata.h"
#include "lake/schema.h"

namespace floorplan::lake {

struct ManifestRef {
  /// Within the table's folder, as are all paths here.
  std::string path;
  /// Those that version 1 lists in the snapshot itself give it in their headers.
  std::optional<int64_t> spec;
  int64_t sequenceNumber = 0;
  /// How many of its entries are live, if the list says.
  std::optional<int64_t> liveEntries;
};

enum class Content : uint8_t { Data, PositionDeletes, EqualityDeletes };

/// A live entry of a manifest.
struct ManifestEntry {
  Content content{};
  std::string path;
  /// In lower case.
  std::string format;
  int64_t size = 0;
  std::optional<int64_t> rows;
  int64_t sequenceNumber = 0;
  /// The same for files of one partition of one spec. Empty if the spec has no partitions.
  std::string partitionKey;
  /// The values of identity partitions, by the ids of their columns, as single values.
  std::vector<std::pair<int64_t, std::optional<std::string>>> identities;
  std::string statistics;
  std::vector<int64_t> equalityIds;
  std::string referencedFile;
  /// Of a deletion vector: its blob in the Puffin file.
  Range blob;
};

std::vector<ManifestRef> parseManifestList(Bytes bytes, const IcebergMetadata& metadata);
void parseManifest(Bytes bytes, const ManifestRef& manifest, const IcebergMetadata& metadata,
                   std::vector<ManifestEntry>& entries);

/// A snapshot's manifests, oldest first.
Task<std::vector<ManifestRef>> listManifests(const TableFolder& folder, const IcebergMetadata& metadata,
                                             JsonValue snapshot);
Task<std::vector<ManifestEntry>> readManifests(const TableFolder& folder, const IcebergMetadata& metadata,
                                               std::span<const ManifestRef> manifests);

/// The entry as a file of a table that has these columns. Fails with `unsupported` unless it is Parquet.
DataFile dataFileOf(ManifestEntry entry, const TableSchema& schema, const TableFolder& folder);

}  // namespace floorplan::lake
