#pragma once

#include "sql/sinks.h"

namespace floorplan::sql {

/// How the first stage is cut up.
struct ScanPlan {
  std::vector<Range> units;
  /// Into how many a grouping deals its groups. It depends only on the table and the query, and so does their order.
  int32_t partitions = 1;
};

/// Leaves out the row groups that the footers rule out.
ScanPlan planScan(const Table& table, const Plan& plan, int workers, bool prune);

/// One part of one stage.
struct PartOrder {
  int32_t stage = 0;
  int32_t part = 0;
  int32_t partitions = 1;
  /// Of the first stage: the table's rows.
  std::optional<Range> rows;
  bool prune = true;
  /// After Rows and Order: the positions to keep, among the rows of this part.
  std::optional<Range> kept;

  void fields(this auto& self, auto&& f) {
    f(1, "stage", self.stage);
    f(2, "part", self.part);
    f(3, "partitions", self.partitions);
    f(4, "rows", self.rows);
    f(5, "prune", self.prune);
    f(6, "kept", self.kept);
  }
};

/// `pieces` are what the stage before gave for this part, and must outlive the output. Rows with a lost cell are left
/// out, and added to `dropped`.
Task<PartOutput> runPart(const Table& table, const Plan& plan, const PartOrder& order, std::span<const Output> pieces,
                         int64_t& dropped);

}  // namespace floorplan::sql
