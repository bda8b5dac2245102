#pragma once

#include <algorithm>

namespace floorplan {

/// For sorts that are never hot. Each use of std::sort adds several kilobytes to the download, and a heap sort very
/// few.
template <class Key = std::identity>
void compactSort(auto& items, Key key = {}) {
  if (std::ranges::is_sorted(items, {}, key)) return;
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

}  // namespace floorplan
