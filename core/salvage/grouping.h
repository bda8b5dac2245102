#pragma once

#include "salvage/page_trial.h"

namespace floorplan {

/// Stray pages, from `first` to just before `last`, that make a column chunk or the start of one.
struct PageRun {
  size_t first = 0;
  size_t last = 0;
};

struct StrayGroup {
  int64_t rows = 0;
  /// For the first leaves; the others have no pages.
  std::vector<PageRun> chunks;
};

size_t countPages(std::span<const StrayGroup> groups);

/// Divides pages into the row groups of a schema. Pages that could belong to more than one column are left out.
/// `knownRows` are the sizes of the first row groups, where part of the footer survives.
Task<std::vector<StrayGroup>> groupPages(PageTrial& trial, const StrayPages& found, const Schema& schema,
                                         std::span<const int64_t> knownRows);

}  // namespace floorplan
