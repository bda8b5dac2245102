#include "compare/key_candidates.h"

#include "base/compact_sort.h"
#include "base/text.h"
#include "compare/digest.h"
#include "scan/scanner.h"
#include "vector/reshape.h"

namespace floorplan::compare {
namespace {

constexpr int64_t kSampleRows = 20'000;
constexpr size_t kMostTried = 64;

bool isNamedLikeKey(const Column& column) {
  const std::string name = folded(column.name());
  return name.ends_with("id") || name.ends_with("key");
}

bool couldBeKey(const Table& table, int index) {
  constexpr int64_t kLongValue = 256;
  const Column& column = table.column(index);
  if (!column.isFlat() || column.leaves[0].type.isFloat() || table.columns()[index].partition >= 0) return false;
  const Group& first = table.groups()[0];
  return table.sizeOf(first, index).unpacked / first.rows.size() < kLongValue;
}

bool isUnique(FieldType type, const VectorPtr& vector) {
  if (std::ranges::contains(vector->nulls, 1)) return false;
  CellDigests digests(type, vector);
  compactSort(digests.low);
  return std::ranges::adjacent_find(digests.low) == digests.low.end();
}

}  // namespace

Task<std::vector<int32_t>> keyCandidates(Table& table, std::span<const int> columns) {
  std::vector<int32_t> candidates;
  if (table.rowCount() < 2) co_return candidates;
  const RowSet sample = RowSet::of(Range{0, std::min(table.rowCount(), kSampleRows)});
  co_await table.loadFiles(sample.runs);
  std::vector<int> tried(columns.begin(), columns.end());
  std::erase_if(tried, [&](int column) { return !couldBeKey(table, column); });
  compactSort(tried, [&](int column) { return std::pair(!isNamedLikeKey(table.column(column)), column); });
  tried.resize(std::min(tried.size(), kMostTried));
  for (const TableField field : wholeColumns(table, tried)) {
    const Batch rows = concatenate(co_await gather(table, {&field, 1}, sample, {.purpose = Purpose::Gather}));
    if (isUnique(field.type(table), rows.vectors[0])) candidates.push_back(field.column);
    co_await yieldToHost();
  }
  co_return candidates;
}

}  // namespace floorplan::compare
