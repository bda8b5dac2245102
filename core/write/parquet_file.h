#pragma once

#include "write/labels.h"

/// A Parquet file is written as its row groups, in any worker, and then its end. A group's `metadata` is a PlannedGroup
/// whose offsets count from the group's own start.
namespace floorplan {

struct WrittenGroup {
  int64_t rows = 0;
  Output bytes;
  Output metadata;
};

/// From batches without losses, unless it is to have their `partialColumns`. Empty if it has no rows.
Task<WrittenGroup> writeRowGroup(std::span<const SharedColumn> columns, std::span<const Batch> batches,
                                 const Labels& labels, bool isPartial = false);

/// A row group that is sound, as the bytes of its source to copy.
struct CopiedGroup {
  int32_t input = 0;
  std::vector<Range> ranges;

  void fields(this auto& self, auto&& f) {
    f(1, "input", self.input);
    f(2, "ranges", self.ranges);
  }

  Output metadata;
};

/// Checks a row group in full. Nothing if anything in these columns is lost, encrypted, not stored as the table has it,
/// or not strictly as the specification asks.
Task<std::optional<CopiedGroup>> planCopy(const Table& table, const Group& group, std::span<const int> columns);

/// What a repair left out, for the repaired file's metadata.
struct RepairNote {
  /// Of opening.
  std::vector<Cause> causes;
  /// The ranges of the damaged table in which rows were dropped.
  std::vector<Range> droppedWithin;
  bool partial = false;

  void fields(this auto& self, auto&& f) {
    f(1, "causes", self.causes);
    f(2, "droppedWithin", self.droppedWithin);
    f(3, "partial", self.partial);
  }
};

/// The footer, its length and the magic, for groups that follow the first magic in this order. `asked` are the
/// rows that they were written from, unless those were filtered or sorted.
Output writeFileEnd(const Table& table, const Projection& projection, std::span<const Output> groups,
                    std::optional<Range> asked, const std::optional<RepairNote>& repair);

}  // namespace floorplan
