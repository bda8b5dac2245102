#pragma once

#include "scan/chunk_input.h"

namespace floorplan {

/// A page whose rows have been counted, or a gap: bytes that hold an unknown number of rows.
struct FoundPage {
  PageEntry entry;
  bool hasChecksum = false;
  std::optional<Finding> fault;

  bool isGap() const { return fault.has_value(); }
};

struct FoundPages {
  std::optional<FoundPage> dictionary;
  std::vector<FoundPage> pages;
};

/// Gives rows to the pages before the first gap by counting on from the chunk's start, and to those after the last by
/// counting back from its end. What lies between is lost.
PageMap placePages(const ChunkInput& input, FoundPages found);

}  // namespace floorplan
