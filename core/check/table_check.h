#pragma once

#include "check/chunk_check.h"

namespace floorplan {

/// One worker's share of the full check: some columns of whole row groups.
struct CheckUnit {
  Range rows;
  Range columns;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
  }
};

std::vector<CheckUnit> planCheckUnits(const Table& table);
Task<CheckResult> checkUnit(const Table& table, CheckUnit unit);

}  // namespace floorplan
