#pragma once

#include <map>
#include <set>

#include "lake/table_folder.h"

namespace floorplan::lake {

constexpr Bytes kDeltaLog = "_delta_log/";

/// What the names in `_delta_log` say: which versions there are, and which files rebuild each. `_last_checkpoint` is
/// never read, since the listing knows better.
class DeltaListing {
 public:
  /// The files that rebuild a version: those of a checkpoint, if there is one, and then commits in order.
  struct Segment {
    std::vector<int> checkpoint;
    std::vector<int> commits;
  };

  /// The files in `ignored` count as absent.
  explicit DeltaListing(const TableFolder& folder, const std::set<int>& ignored = {});

  /// The highest version that any file is named for.
  std::optional<int64_t> newest() const { return newest_; }
  /// Those that can be rebuilt, in order.
  std::vector<int64_t> versions() const;
  bool canRebuild(int64_t version) const { return routes_.contains(version); }
  Segment segment(int64_t version) const;
  /// By their versions.
  const std::map<int64_t, int>& commits() const { return commits_; }

 private:
  /// The last step to a version: a checkpoint, or one commit or compacted log after the version `from`.
  struct Route {
    std::optional<int64_t> from;
    std::vector<int> files;
  };

  void note(int file, int64_t version, std::span<const Bytes> suffixes);

  std::optional<int64_t> newest_;
  std::map<int64_t, int> commits_;
  /// Commits and compacted logs, by their last version and by how many more they cover.
  std::map<std::pair<int64_t, int64_t>, int> steps_;
  /// By their version and their number of parts, and then by the part's number.
  std::map<std::pair<int64_t, int64_t>, std::map<int64_t, int>> checkpoints_;
  std::map<int64_t, Route> routes_;
};

}  // namespace floorplan::lake
