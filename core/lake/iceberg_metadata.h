#pragma once

#include "base/json_value.h"
#include "lake/log.h"

namespace floorplan::lake {

/// One of an Iceberg table's `*.metadata.json` files. Its snapshots and schemas are handed out as their JSON.
class IcebergMetadata {
 public:
  /// The bytes may be gzipped. Fails with `log-damaged`, or with `unsupported` for a newer format.
  explicit IcebergMetadata(Bytes bytes);

  /// Oldest first.
  std::span<const JsonValue> snapshots() const { return snapshots_; }
  /// Absent if there is none.
  JsonValue snapshot(std::optional<int64_t> id) const;
  std::optional<int64_t> currentId() const;
  /// The snapshot that was the current one at that time.
  std::optional<int64_t> idAt(int64_t time) const;

  /// That of a snapshot, or the newest if none is given.
  JsonValue schema(JsonValue snapshot) const;
  /// Newest first.
  std::vector<JsonValue> schemas() const;
  Bytes nameMapping() const;
  /// The fields of a partition spec. Fails if there is no such spec.
  std::vector<JsonValue> partitionFields(int64_t spec) const;

  /// The path within the table's folder, if the location is beneath the one that the table records. Else the location.
  Bytes relative(Bytes location) const;
  JsonValue root() const { return document_.root(); }

 private:
  JsonDocument document_;
  std::vector<JsonValue> snapshots_;
};

VersionInfo describeSnapshot(JsonValue snapshot);

/// Whether the path is that of a metadata file in a table's folder.
bool isMetadataFile(Bytes path);
/// The number that its name starts with, or -1.
int64_t metadataNumber(Bytes path);

}  // namespace floorplan::lake
