#pragma once

#include "lake/iceberg_manifest.h"

namespace floorplan::lake {

/// A snapshot's entries, and what it takes to read their files.
struct DeleteContext {
  const TableFolder& folder;
  const IcebergMetadata& metadata;
  const Keys& keys;
  std::span<const ManifestEntry> data;
  std::span<const ManifestEntry> deletes;
};

/// Gives each of the snapshot's files, which are those of `context.data`, its deleted rows. A deletion vector is only
/// noted. Other delete files are read now, and for equality deletes the data too, since nothing else gives the count.
Task<> applyDeletes(const DeleteContext& context, Snapshot& snapshot);

}  // namespace floorplan::lake
