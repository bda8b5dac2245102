#pragma once

#include "base/json_writer.h"
#include "lake/snapshot.h"

namespace floorplan::lake {

/// Which version to open. With neither, it is the newest.
struct VersionChoice {
  std::optional<int64_t> id;
  /// In milliseconds since 1970.
  std::optional<int64_t> time;
};

/// What a version added or removed. A number is missing where the log does not give it.
struct Change {
  Nullable<int64_t> files;
  Nullable<int64_t> rows;
  Nullable<int64_t> bytes;

  void fields(this auto& self, auto&& f) {
    f(1, "files", self.files);
    f(2, "rows", self.rows);
    f(3, "bytes", self.bytes);
  }
};

struct VersionInfo {
  int64_t id = 0;
  std::optional<int64_t> time;
  std::optional<std::string> operation;
  Change added;
  Change removed;
};

/// What the whole log says of the folder, beyond the version that is open.
struct Survey {
  /// For each of the folder's files, the position in the history of the first version that uses it.
  std::vector<std::optional<int>> firstUse;
  /// The parts of the log that could not be read.
  Findings findings;
  /// The log goes on beyond what was surveyed: an older metadata file was named, or salvage left files out.
  bool isPartial = false;

  bool knowsEveryUse() const { return findings.empty() && !isPartial; }

  void noteUse(std::optional<int> file, int version) {
    if (file && !firstUse[*file]) firstUse[*file] = version;
  }
};

/// A table's log in its folder.
class Log {
 public:
  explicit Log(std::shared_ptr<const TableFolder> folder) : folder_(std::move(folder)) {}
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  virtual ~Log() = default;

  const TableFolder& folder() const { return *folder_; }

  /// With `salvage`, a log that is damaged gives the last version that can be rebuilt, and a finding.
  virtual Task<Snapshot> read(VersionChoice choice, bool salvage, Findings& findings) = 0;
  /// The versions that can be opened, oldest first. These two come after `read`.
  virtual Task<std::vector<VersionInfo>> history() = 0;
  virtual Task<Survey> survey() = 0;
  /// Whether a path is the log's own, and so no data.
  virtual bool owns(Bytes path) const = 0;

 private:
  std::shared_ptr<const TableFolder> folder_;
};

/// `2024-02-15T08:30:00.123Z`, from milliseconds since 1970.
std::string timeText(int64_t millis);
/// Fails with `too-large` if a version has this many files.
void checkFileCount(size_t files);
/// Whether salvage may try an older version after this failure.
bool olderVersionMayHelp(const Finding& failure);
/// The failure of a newer version, once salvage has settled for this one.
Finding settledFor(Finding failure, const TableVersion& version);

}  // namespace floorplan::lake
