#include "lake/snapshot.h"

#include "scan/selection.h"

namespace floorplan::lake {

int64_t DataFile::deletedCount() const { return vector ? vector->cardinality : countRows(deleted); }

std::optional<int64_t> saneCount(std::optional<int64_t> number) {
  constexpr int64_t kLargest = int64_t{1} << 42;
  return number && *number >= 0 ? std::optional(std::min(*number, kLargest)) : std::nullopt;
}

}  // namespace floorplan::lake
