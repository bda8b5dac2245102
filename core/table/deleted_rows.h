#pragma once

#include <span>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// The rows of a file that its table has deleted. A stored row counts among all of the file's rows, and a live row
/// among those that are left: with stored rows 1 and 2 deleted, live row 1 is stored row 3.
class DeletedRows {
 public:
  DeletedRows() = default;
  /// The runs may come in any order, and may overlap.
  explicit DeletedRows(std::vector<Range> runs);

  bool empty() const { return runs_.empty(); }
  int64_t count() const { return deletedThrough_.empty() ? 0 : deletedThrough_.back(); }
  /// In order, and none touches another.
  std::span<const Range> runs() const { return runs_; }

  /// The live rows among these stored ones.
  Range live(Range stored) const { return {liveBefore(stored.start), liveBefore(stored.end)}; }
  /// Adds the runs of stored rows that hold these live ones.
  void addStored(Range live, std::vector<Range>& stored) const;

 private:
  int64_t liveBefore(int64_t stored) const;
  int64_t deletedBefore(size_t run) const { return run == 0 ? 0 : deletedThrough_[run - 1]; }

  std::vector<Range> runs_;
  /// For each run, how many rows it and those before it delete.
  std::vector<int64_t> deletedThrough_;
};

/// Adds rows to a list of runs, and lengthens the last run if they follow it.
inline void addRun(std::vector<Range>& runs, Range rows) {
  if (!runs.empty() && runs.back().end == rows.start)
    runs.back().end = rows.end;
  else
    runs.push_back(rows);
}

}  // namespace floorplan
