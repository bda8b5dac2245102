#pragma once

#include "lake/delta_actions.h"
#include "lake/snapshot.h"

namespace floorplan::lake {

/// A Delta table's state, as its log is replayed.
class DeltaState {
 public:
  void apply(Actions actions);
  /// The `add` that is live for this path, or null.
  const FileAction* find(const std::string& path) const;

  /// Fails with `unsupported` for a reader feature that is not built, and with `log-damaged`.
  Snapshot snapshot(const TableFolder& folder) &&;

 private:
  std::optional<DeltaProtocol> protocol_;
  std::optional<DeltaMetadata> metadata_;
  std::unordered_map<std::string, FileAction> live_;
};

/// The file that a path in the log names, if the folder has it. A Delta table does not record where it was written, so
/// an absolute path is the folder's own only if it leads through a folder of the same name.
std::optional<int> findDeltaFile(const TableFolder& folder, Bytes path);

}  // namespace floorplan::lake
