#pragma once

#include "table/table.h"

namespace floorplan {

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

}  // namespace floorplan
