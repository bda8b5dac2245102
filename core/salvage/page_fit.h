#pragma once

#include "column/page.h"
#include "salvage/page_form.h"
#include "salvage/value_sample.h"

/// Holds one unpacked page to a form, more strictly than a reader with a footer does: every byte must be accounted for.
namespace floorplan {

/// The definition levels that some entries have, one bit each. They tell at which levels a column's lists are.
struct LevelUse {
  uint32_t anywhere = 0;
  /// For each repetition level from 1, those inside a list of that depth that has several entries.
  std::array<uint32_t, MaxLevels::kMostRepetitions> inLongLists{};

  void add(const LevelUse& other);
};

/// One way to read a page.
struct PageFit {
  PageForm form;
  double cost = 0;
  /// Those that start in it.
  int64_t rows = 0;
  bool startsWithRow = true;
  /// How many entries its dictionary must have.
  uint64_t indicesReach = 0;
  /// It decodes, but with bytes to spare that no writer is known to leave.
  bool isLoose = false;
  /// Its values are plainly not of the leaf's type.
  bool isAbsurd = false;
  ValueSample sample;
  LevelUse levels;
};

std::optional<PageFit> fitToLeaf(const PageFrame& frame, Bytes unpacked, const Leaf& leaf);

/// Every form that the page could have, its levels inferred.
std::vector<PageFit> inferFits(const PageFrame& frame, Bytes unpacked);

}  // namespace floorplan
