#include "compare/structure.h"

#include <map>

#include "base/compact_sort.h"

namespace floorplan::compare {
namespace {

ColumnDifference differenceOf(ColumnPair pair, std::span<const ColumnFacts> before,
                              std::span<const ColumnFacts> after) {
  if (!pair.after) return {pair, ColumnChange::Removed, -before[*pair.before].bytes};
  if (!pair.before) return {pair, ColumnChange::Added, after[*pair.after].bytes};
  const ColumnFacts& was = before[*pair.before];
  const ColumnFacts& is = after[*pair.after];
  return {pair, was.type == is.type ? ColumnChange::Same : ColumnChange::Retyped, is.bytes - was.bytes,
          explainSize(was, is)};
}

}  // namespace

Names namesOf(ColumnChange) {
  static constexpr std::string_view kNames[] = {"same", "added", "removed", "retyped"};
  return kNames;
}

std::vector<ColumnPair> pairColumns(std::span<const ColumnFacts> before, std::span<const ColumnFacts> after) {
  std::set<std::pair<Bytes, int32_t>> unpaired;
  for (int32_t position = 0; const ColumnFacts& column : after) unpaired.emplace(column.name, position++);
  std::vector<ColumnPair> pairs;
  for (int32_t position = 0; const ColumnFacts& column : before) {
    ColumnPair& pair = pairs.emplace_back(position++);
    const auto found = unpaired.lower_bound({column.name, 0});
    if (found == unpaired.end() || found->first != column.name) continue;
    pair.after = found->second;
    unpaired.erase(found);
  }
  for (int32_t position = 0; std::cmp_less(position, after.size()); ++position) {
    if (unpaired.contains({after[position].name, position})) pairs.push_back({.after = position});
  }
  return pairs;
}

std::vector<ColumnDifference> compareColumns(std::span<const ColumnFacts> before, std::span<const ColumnFacts> after) {
  std::vector<ColumnDifference> columns;
  for (const ColumnPair pair : pairColumns(before, after)) columns.push_back(differenceOf(pair, before, after));
  compactSort(columns, [](const ColumnDifference& column) {
    return std::tuple(-std::abs(column.addedBytes), column.pair.before.value_or(INT32_MAX), column.pair.after);
  });
  return columns;
}

}  // namespace floorplan::compare
