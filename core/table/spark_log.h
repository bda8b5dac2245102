#pragma once

#include <span>

#include <map>
#include "base/finding.h"

namespace floorplan {

/// A Spark stream writes its parts first, and then commits them in a batch of `_spark_metadata`. A part that no batch
/// lists is left from a task that failed or ran twice, and is no part of the table.
struct SparkLog {
  /// The folder that holds the log, with its closing slash, or nothing for the root.
  std::string folder;
  /// The positions of the batches that make up the log, in order: the last compacted one, and those after it.
  std::vector<int> batches;
};

/// Fails with `log-damaged` if a batch is missing.
std::optional<SparkLog> findSparkLog(std::span<const std::string> paths);

/// The paths that a log has committed, as Spark recorded them.
class CommittedFiles {
 public:
  /// Fails with `log-damaged` if the batch does not parse.
  void addBatch(Bytes path, Bytes contents);

  /// Whether the file at `path` within the log's folder is one of them. The folder may have been moved since.
  bool claim(Bytes path);

  /// Those that no file has claimed.
  std::vector<std::string> unclaimed() const;

 private:
  /// By their file names.
  std::multimap<std::string, std::string, std::less<>> paths_;
};

}  // namespace floorplan
