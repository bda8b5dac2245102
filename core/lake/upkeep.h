#pragma once

#include "lake/data_files.h"

/// What a table's folder holds beside the rows of one version, and what to do about it.
namespace floorplan::lake {

/// `Later` is first used by a newer version than the open one. `Unknown` stands for `Unreferenced` where some of the
/// log could not be read.
enum class FileState : uint8_t { Live, Missing, Removed, Later, Unreferenced, Unknown };
Names namesOf(FileState);

struct StoredFile {
  Bytes path;
  int64_t size = 0;
  FileState state{};
  /// Of a data file of the open version: its position among the table's files.
  std::optional<int32_t> file;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "size", self.size);
    f(3, "state", self.state);
    f(4, "file", self.file);
  }
};

/// The open version's data files, and then all others that are not the log's own or hidden.
Task<std::vector<StoredFile>> listStoredFiles(const DataFiles& files);

struct TableAdvice {
  Bytes topic;
  Bytes title;
  std::string evidence;
  Bytes change;

  void fields(this auto& self, auto&& f) {
    f(1, "topic", self.topic);
    f(2, "title", self.title);
    f(3, "evidence", self.evidence);
    f(4, "change", self.change);
  }
};

/// docs/tables.md lists each rule with its thresholds.
Task<std::vector<TableAdvice>> adviseOnUpkeep(const DataFiles& files);

}  // namespace floorplan::lake
