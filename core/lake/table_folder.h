#pragma once

#include <functional>
#include <unordered_map>

#include "salvage/open_table.h"

namespace floorplan::lake {

/// One of the host's files, as a worker needs to know it.
struct SourceRef {
  int32_t id = 0;
  int64_t size = 0;
  bool isRemote = false;

  std::shared_ptr<Source> open() const { return std::make_shared<Source>(id, size, isRemote); }

  void fields(this auto& self, auto&& f) {
    f(1, "id", self.id);
    f(2, "size", self.size);
    f(3, "isRemote", self.isRemote);
  }
};

/// A file that the host is asked for, with the size that the log gives it.
struct WantedFile {
  std::string path;
  std::optional<int64_t> size;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "size", self.size);
  }
};

/// The files that the host has listed. A log's paths are only ever looked up here, so none can lead outside the table.
class TableFolder {
 public:
  TableFolder(std::string name, std::vector<InputFile> files, bool isListed);
  TableFolder(const TableFolder&) = delete;
  TableFolder& operator=(const TableFolder&) = delete;
  ~TableFolder() = default;

  const std::string& name() const { return name_; }
  int size() const { return static_cast<int>(files_.size()); }
  const std::string& path(int id) const { return files_[id].path; }
  SourceRef source(int id) const { return {id, files_[id].size, files_[id].isRemote}; }
  std::optional<int> find(Bytes path) const;
  /// Fails with `missing-file`. `what` says what the file is to the table: "a manifest".
  int require(Bytes path, Bytes what) const;

  /// A plain web server lists nothing. The folder then has only the files that the host has been asked for so far.
  bool isListed() const { return isListed_; }
  /// Notes a file to ask the host for, unless the folder is listed or has it.
  void want(Bytes path, std::optional<int64_t> size = std::nullopt) const;
  std::vector<WantedFile> wanted() const;

  /// Reads whole files, many side by side, and gives them to `use` in order, with their positions among `ids`.
  /// A failure of `use` gets the file's path.
  Task<> readEach(std::vector<int> ids, std::function<void(size_t, Bytes)> use) const;

 private:
  std::string name_;
  std::vector<InputFile> files_;
  bool isListed_;
  std::unordered_map<Bytes, int> ids_;
  mutable std::map<std::string, std::optional<int64_t>> wanted_;
};

Finding missingFile(Bytes path, Bytes what);
/// Says which file a failure is about. One that ran out of bytes in a log becomes `log-damaged`.
Finding inLogFile(Finding finding, Bytes path);

}  // namespace floorplan::lake
