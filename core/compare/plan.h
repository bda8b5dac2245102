#pragma once

#include "compare/compared_columns.h"
#include "compare/structure.h"
#include "scan/projection.h"

namespace floorplan::compare {

/// No worker holds both tables, so a schema goes between them as the footer of a file without rows.
Output writeSchema(const Table& table, const Projection& projection);
std::shared_ptr<const Schema> readSchema(Bytes written);

struct PlanRequest {
  /// The columns that both tables have, by their positions in each.
  std::vector<int32_t> before;
  std::vector<int32_t> after;
  /// Positions in the changes' schema, which has `_change` and then those columns.
  std::vector<int32_t> key;
  std::vector<int32_t> inexact;

  void fields(this auto& self, auto&& f) {
    f(1, "before", self.before);
    f(2, "after", self.after);
    f(3, "key", self.key);
    f(4, "inexact", self.inexact);
  }
};

struct Plan {
  std::vector<ComparedColumn> before;
  std::vector<ComparedColumn> after;
  /// The columns of the changes. One that has the first table's type has its field too, and so keeps its metadata.
  Projection changes{std::vector<SharedColumn>()};

  void fields(this auto& self, auto&& f) {
    f(1, "before", self.before);
    f(2, "after", self.after);
  }
};

Plan planComparison(const Table& before, const std::shared_ptr<const Schema>& after, const PlanRequest& request);

}  // namespace floorplan::compare
