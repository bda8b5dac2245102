#include "scan/units.h"

#include <algorithm>
#include "scan/selection.h"

namespace floorplan {
namespace {

/// Encoded data can be far smaller than decoded, so each cell and each chunk counts for something too.
double weightOf(const Table& table, const Group& group, std::span<const int> columns, bool isSpelled) {
  const auto cells = static_cast<double>(group.rows.size()) * static_cast<double>(std::max<size_t>(columns.size(), 1));
  const Table::Size size = sizeOf(table, group, columns);
  const int64_t bytes = isSpelled ? std::max(size.unpacked, size.expanded / 2) : size.unpacked;
  return static_cast<double>(bytes) + (cells * (isSpelled ? 6 : 1)) + (static_cast<double>(columns.size()) * 512);
}

struct Weighed {
  Range rows;
  double weight;
};

/// Joins neighbours up to `target`, and splits what is over `most` into equal parts.
std::vector<Range> cut(std::span<const Weighed> groups, double target, double most) {
  constexpr double kMostParts = 1 << 22;
  std::vector<Range> pieces;
  double filled = target;
  for (const auto [rows, weight] : groups) {
    if (weight > most * kMostParts)
      fail(Cause::TooLarge, "A row group claims ", rows.size(), " rows, which is more than can be gone through.");
    const int64_t parts = weight > most ? std::min(static_cast<int64_t>(weight / most) + 1, rows.size()) : 1;
    const int64_t size = (rows.size() + parts - 1) / parts;
    if (parts == 1 && filled + weight <= target && !pieces.empty() && pieces.back().end == rows.start) {
      pieces.back().end = rows.end;
      filled += weight;
      continue;
    }
    for (int64_t start = rows.start; start < rows.end; start += size)
      pieces.push_back({start, std::min(start + size, rows.end)});
    filled = parts == 1 ? weight : target;
  }
  return pieces;
}

}  // namespace

std::vector<Range> planUnits(const Table& table, std::span<const Group> groups, std::span<const int> columns,
                             int workers) {
  std::vector<Weighed> weighed;
  double total = 0;
  for (const Group& group : groups)
    total += weighed.emplace_back(group.rows, weightOf(table, group, columns, false)).weight;
  // A browser reads a few large pieces much faster than many small ones, so a small job is one unit for each worker,
  // and a large one several, to even out their loads. Splitting a group costs a search for pages, so it is put off.
  const double share = total / std::max(workers, 1) * 1.1;
  return cut(weighed, std::clamp<double>(share, 512 * kKiB, 16 * kMiB),
             std::clamp<double>(share, 12 * kMiB, 192 * kMiB));
}

std::vector<Range> planBatches(const Table& table, std::span<const int> columns, Range rows, int64_t bytes) {
  std::vector<Weighed> weighed;
  for (const Group& group : table.groupsOf(rows)) {
    const Range part = group.rows.within(rows);
    weighed.emplace_back(part, weightOf(table, group, columns, true) * static_cast<double>(part.size()) /
                                   static_cast<double>(group.rows.size()));
  }
  return cut(weighed, static_cast<double>(bytes), static_cast<double>(bytes));
}

int64_t decodedSize(const Table& table, std::span<const int> columns, std::span<const Range> rows) {
  double bytes = 0;
  for (const Group& group : table.groupsOf({rows.front().start, rows.back().end})) {
    const auto count = static_cast<double>(countRows(runsWithin(rows, group.rows)));
    if (count > 0) bytes += weightOf(table, group, columns, true) * count / static_cast<double>(group.rows.size());
  }
  return static_cast<int64_t>(std::min(bytes, 0x1p60));
}

int64_t batchRows(const Table& table, const Group& group, std::span<const int> columns) {
  const int64_t bytesPerRow = sizeOf(table, group, columns).unpacked / group.rows.size();
  // A batch of each column fits in the processor's cache, and those of all columns together in a few megabytes more.
  const int64_t count = std::max<int64_t>(std::ssize(columns), 1);
  const int64_t mostRows = std::clamp<int64_t>(4 * kMiB / count, 256, 16 * kKiB);
  return std::clamp<int64_t>(std::min(2 * kMiB * count, 32 * kMiB) / (bytesPerRow + 1), 1, mostRows);
}

Table::Size sizeOf(const Table& table, const Group& group, std::span<const int> columns) {
  const size_t step = (columns.size() / 64) + 1;
  Table::Size total;
  for (size_t i = 0; i < columns.size(); i += step) {
    const Table::Size size = table.sizeOf(group, columns[i]);
    total.stored += size.stored * static_cast<int64_t>(step);
    total.unpacked += size.unpacked * static_cast<int64_t>(step);
    total.expanded += size.expanded * static_cast<int64_t>(step);
  }
  return total;
}

}  // namespace floorplan
