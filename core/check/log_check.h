#pragma once

#include "check/chunk_check.h"

namespace floorplan {

/// Holds what a table's log says of a loaded file's values against those values.
Task<> checkLoggedStatistics(const Table& table, int part, Range columns, CheckResult& result);

/// Reports a file that could not be opened, and all its cells as lost.
void reportLostFile(const Part& part, Range columns, CheckResult& result);

}  // namespace floorplan
