#include "lake/log.h"

#include "base/limits.h"
#include "column/time_text.h"

namespace floorplan::lake {

std::string timeText(int64_t millis) {
  Output out;
  appendTimestamp(out, millis, TimeUnit::Millis, true);
  std::ranges::replace(out, ' ', 'T');
  return std::string(out.view());
}

void checkFileCount(size_t files) {
  if (std::cmp_greater(files, limits::kTableFiles))
    fail(Cause::TooLarge, "The table has over the limit of ", limits::kTableFiles, " files.");
}

bool olderVersionMayHelp(const Finding& failure) {
  return failure.cause == Cause::LogDamaged || failure.cause == Cause::MissingFile;
}

Finding settledFor(Finding failure, const TableVersion& version) {
  failure.message += message(" The rows are those of version ", std::to_string(version.id.value_or(0)),
                             ", the last that can be rebuilt.");
  return failure;
}

}  // namespace floorplan::lake
