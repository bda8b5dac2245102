#pragma once

#include "lake/table_folder.h"

namespace floorplan::lake {

/// What opening needs to know beyond a folder's files.
struct LakeRequest {
  /// The folder's own name.
  std::optional<std::string> name;
  /// The Iceberg metadata file that was named, within the folder.
  std::optional<std::string> entry;
  /// The host could not list the folder, and is to be asked for each file.
  bool isUnlisted = false;
  /// Those that it was asked for, and could not find.
  std::optional<std::vector<std::string>> absent;
  std::optional<std::string> version;
  std::optional<std::string> asOf;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "entry", self.entry);
    f(3, "isUnlisted", self.isUnlisted);
    f(4, "absent", self.absent);
    f(5, "version", self.version);
    f(6, "asOf", self.asOf);
  }
};

/// Opens a Delta or Iceberg table, and anything else as `openTable` does. Without a table, `wanted` may list files that
/// the host must add to the inputs before it asks again.
Task<OpenedTable> openAnyTable(const OpenRequest& request, const LakeRequest& lake, std::vector<WantedFile>& wanted);

/// From this, another worker has the same table without reading the log.
Output writeSnapshot(const Table& table);
std::shared_ptr<Table> readSnapshot(Bytes bytes, const Keys& keys);

}  // namespace floorplan::lake
