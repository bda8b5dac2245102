#pragma once

#include "query/pruning.h"
#include "scan/units.h"

namespace floorplan {

struct SkippedRows {
  int32_t file = 0;
  int32_t rowGroup = 0;
  Range rows;
  SkipReason by{};

  void fields(this auto& self, auto&& f) {
    f(1, "file", self.file);
    f(2, "rowGroup", self.rowGroup);
    f(3, "rows", self.rows);
    f(4, "by", self.by);
  }
};

struct FilterPlan {
  std::vector<Range> units;
  std::vector<SkippedRows> skipped;
  int64_t rowGroups = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "units", self.units);
    f(2, "skipped", self.skipped);
    f(3, "rowGroups", self.rowGroups);
  }
};

struct FilterResult {
  int64_t matches = 0;
  std::vector<SkippedRows> skipped;
  /// By their first rows.
  std::vector<int64_t> groupsRead;

  void fields(this auto& self, auto&& f) {
    f(1, "matches", self.matches);
    f(2, "skipped", self.skipped);
    f(3, "groupsRead", self.groupsRead);
  }
};

/// Rules out what row groups it can without reading, and cuts the rest into units.
FilterPlan planFilterScan(const Table& table, const Filter& filter, bool prune, int workers);

/// Sets a bit of `bitmap` for each of `rows` that matches.
Task<FilterResult> scanFilter(const Table& table, const Filter& filter, Range rows, bool prune, Output& bitmap);

}  // namespace floorplan
