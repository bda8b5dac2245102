#pragma once

#include "base/json_value.h"
#include "lake/table_folder.h"

namespace floorplan::lake {

/// A deletion vector as an action describes it.
struct VectorDescriptor {
  std::string storageType;
  std::string pathOrInline;
  std::optional<int64_t> offset;
  int64_t size = 0;
  int64_t cardinality = 0;

  bool isSameAs(const VectorDescriptor& other) const {
    return storageType == other.storageType && pathOrInline == other.pathOrInline && offset == other.offset;
  }
  /// Nothing if the vector is inline.
  std::optional<std::string> path() const;
};

/// An `add` or a `remove`.
struct FileAction {
  /// Decoded, and without a `file:` scheme.
  std::string path;
  std::optional<int64_t> size;
  int64_t modificationTime = 0;
  std::vector<std::pair<std::string, std::optional<std::string>>> partitionValues;
  /// JSON, or empty.
  std::string statistics;
  std::optional<VectorDescriptor> vector;

  void setPath(Bytes uri);
  void setPartitionValues(JsonValue map);
  void setVector(JsonValue descriptor);
};

struct DeltaProtocol {
  int64_t readerVersion = 0;
  std::vector<std::string> readerFeatures;
};

struct DeltaMetadata {
  std::string provider;
  std::string schema;
  std::vector<std::string> partitionColumns;
  std::string mappingMode;
};

/// What one file of a Delta log holds, as far as a reader cares.
struct Actions {
  std::vector<FileAction> adds;
  std::vector<FileAction> removes;
  std::optional<DeltaProtocol> protocol;
  std::optional<DeltaMetadata> metadata;
  std::vector<std::string> sidecars;
  /// The files of the change data feed.
  std::vector<std::string> changeFiles;
  std::optional<int64_t> time;
  std::optional<std::string> operation;

  /// Ignores an action that it does not know, as the protocol asks.
  void add(Bytes kind, JsonValue action);
};

/// A commit, a compacted log or a checkpoint in JSON: an action on each line. Fails with `log-damaged`.
Actions parseActions(Bytes text);

}  // namespace floorplan::lake
