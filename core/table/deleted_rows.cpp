#include "table/deleted_rows.h"

#include <algorithm>
#include <ranges>

#include "base/compact_sort.h"

namespace floorplan {

DeletedRows::DeletedRows(std::vector<Range> runs) {
  compactSort(runs, &Range::start);
  for (const Range run : runs) {
    if (!runs_.empty() && run.start <= runs_.back().end)
      runs_.back().end = std::max(runs_.back().end, run.end);
    else if (!run.empty())
      runs_.push_back(run);
  }
  for (const Range run : runs_) deletedThrough_.push_back(count() + run.size());
}

int64_t DeletedRows::liveBefore(int64_t stored) const {
  const size_t next = std::ranges::upper_bound(runs_, stored, {}, &Range::end) - runs_.begin();
  return (next < runs_.size() ? std::min(stored, runs_[next].start) : stored) - deletedBefore(next);
}

void DeletedRows::addStored(Range live, std::vector<Range>& stored) const {
  const auto liveAt = [&](size_t run) { return runs_[run].start - deletedBefore(run); };
  const auto positions = std::views::iota(size_t{0}, runs_.size());
  size_t next = std::ranges::upper_bound(positions, live.start, {}, liveAt) - positions.begin();
  for (; !live.empty(); ++next) {
    const int64_t end = next < runs_.size() ? std::min(live.end, liveAt(next)) : live.end;
    stored.push_back(Range{live.start, end}.shifted(deletedBefore(next)));
    live.start = end;
  }
}

}  // namespace floorplan
