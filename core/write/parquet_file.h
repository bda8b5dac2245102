#pragma once

#include "scan/projection.h"

namespace floorplan {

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

/// The page index, the footer, its length and the magic, from the `GroupRecords` of what follows the first magic, in
/// its order. `asked` are the rows that they were written from, unless those were filtered or sorted.
Output writeFileEnd(const Table& table, const Projection& projection, std::span<const Output> groups,
                    std::optional<Range> asked, const std::optional<RepairNote>& repair);

}  // namespace floorplan
