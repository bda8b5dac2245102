#pragma once

#include "compare/size_reasons.h"

namespace floorplan::compare {

enum class ColumnChange : uint8_t { Same, Added, Removed, Retyped };
Names namesOf(ColumnChange);

/// A column's position in each table that has it.
struct ColumnPair {
  std::optional<int32_t> before;
  std::optional<int32_t> after;
};

/// Pairs columns by their exact names, and those that repeat a name in their order. The first table's come first.
std::vector<ColumnPair> pairColumns(std::span<const ColumnFacts> before, std::span<const ColumnFacts> after);

struct ColumnDifference {
  ColumnPair pair;
  ColumnChange change{};
  /// Negative where it shrank.
  int64_t addedBytes = 0;
  std::vector<SizeReason> reasons;

  void fields(this auto& self, auto&& f) {
    f(1, "before", self.pair.before);
    f(2, "after", self.pair.after);
    f(3, "change", self.change);
    f(4, "addedBytes", self.addedBytes);
    f(5, "reasons", self.reasons);
  }
};

/// The largest change in bytes comes first.
std::vector<ColumnDifference> compareColumns(std::span<const ColumnFacts> before, std::span<const ColumnFacts> after);

}  // namespace floorplan::compare
