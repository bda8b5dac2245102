#include "salvage/evidence.h"

namespace floorplan::cost {
namespace {

/// parquet-java, Arrow and parquet-rs end a page at this many rows, or at about a megabyte.
constexpr int32_t kUsualPageRows = 20'000;

/// People choose round sizes, and a count of rows is round by chance the less often the rounder it is.
double ofCount(int64_t count) {
  if (count % 1000 == 0 || count % 1024 == 0) return 2;
  return count % 100 == 0 || count % 128 == 0 ? 4.5 : 11;
}

}  // namespace

WriterHabits WriterHabits::of(Bytes createdBy) {
  return {.writesOnePagePerChunk = createdBy.starts_with("DuckDB") || createdBy.starts_with("fastparquet")};
}

bool isFull(const ScannedPage& page) {
  return page.values == kUsualPageRows || (page.unpackedSize >= 1'000'000 && page.unpackedSize <= 1'200'000);
}

double ofSplittingAfter(const ScannedPage& page, WriterHabits habits) {
  // Even those writers split a chunk that would not fit a page.
  if (page.unpackedSize > 64 * kMiB) return 0;
  if (habits.writesOnePagePerChunk) return 24;
  if (isFull(page)) return 0;
  if (page.values > kUsualPageRows) return 10;
  return std::min(ofCount(page.values), page.unpackedSize >= 4 * kKiB ? 6.0 : 11.0);
}

double ofGroupSize(int64_t rows, int64_t bytes) { return bytes >= 4 * kMiB ? 2 : ofCount(rows); }

double ofWidth(size_t nth, int64_t rows) {
  return (0.5 / static_cast<double>(nth)) + (0.1 / static_cast<double>(std::max<int64_t>(rows, 1)));
}

}  // namespace floorplan::cost
