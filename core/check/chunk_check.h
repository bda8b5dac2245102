#pragma once

#include "scan/chunk_pages.h"
#include "table/table.h"

namespace floorplan {

/// Cells that cannot be had: some rows of one of the table's columns.
struct LostCells {
  int32_t column = 0;
  Range rows;
  Cause cause{};

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "rows", self.rows);
    f(3, "cause", self.cause);
  }
};

struct CheckResult {
  Findings findings;
  std::vector<LostCells> losses;
  std::vector<PartLeaf> distrusted;
  int64_t pages = 0;
  int64_t checksummedPages = 0;
  /// Some page departs from the specification, if only in a way that costs no finding. For a repair's own check.
  bool deviates = false;

  void fields(this auto& self, auto&& f) {
    f(1, "findings", self.findings);
    f(2, "losses", self.losses);
    f(3, "distrusted", self.distrusted);
    f(4, "pages", self.pages);
    f(5, "checksummedPages", self.checksummedPages);
  }
};

/// Reads every page of one of a file's chunks, and holds the footer, the indexes and the Bloom filter against them.
/// `column` is the table's. Gives the chunk's map, if it could be read at all.
Task<std::optional<PageMap>> checkChunk(const Table& table, const Group& group, int leaf, int column,
                                        CheckResult& result);

}  // namespace floorplan
