#pragma once

#include "inspect/inspected.h"

namespace floorplan {

/// A filter for one value of a column, and how many of the file's row groups it reads.
struct Lookup {
  std::string filter;
  int32_t rowGroupsRead = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "filter", self.filter);
    f(2, "rowGroupsRead", self.rowGroupsRead);
  }
};

/// Takes a few values from evenly spread rows, and prunes for each as a filter does. The one that reads least is first.
/// There are none for a leaf that has no values, that is in a list or map, or whose values are too long to type.
Task<std::vector<Lookup>> tryLookups(const Inspected& inspected, int leaf);

}  // namespace floorplan
