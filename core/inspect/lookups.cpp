#include "inspect/lookups.h"

#include "base/compact_sort.h"
#include "inspect/chunk_facts.h"
#include "query/condition.h"
#include "query/pruning.h"
#include "scan/scanner.h"
#include "sql/filtering.h"
#include "vector/cell_text.h"

namespace floorplan {
namespace {

/// An odd number, so that one is the median.
constexpr int kLookups = 5;
constexpr size_t kLongestValue = 1000;

/// The table's field for a leaf of the file, if only structs lie between that and its column.
std::optional<TableField> fieldOf(const Inspected& inspected, int leaf) {
  const Schema& schema = inspected.file().schema();
  const std::vector<int>& columnOf = inspected.part().columnOf;
  const auto column = static_cast<int>(std::ranges::find(columnOf, schema.columnOfLeaf[leaf]) - columnOf.begin());
  if (column == std::ssize(columnOf)) return std::nullopt;
  const Field* field = &inspected.table().column(column).root;
  for (const std::string& name : std::span(schema.leaf(leaf).names).subspan(1))
    field = field && field->shape == Shape::Struct ? field->child(name) : nullptr;
  return field && field->shape == Shape::Value ? std::optional(TableField{column, field}) : std::nullopt;
}

/// How many of a group's rows have a value, as far as the footer tells.
double valuesIn(const Inspected& inspected, const Group& group, int leaf) {
  const std::optional<Chunk> chunk = inspected.file().outline(group.rowGroup, leaf);
  const int64_t nulls = chunk && inspected.trusts(leaf) ? nullsOf(*chunk).value_or(0) : 0;
  return static_cast<double>(std::max<int64_t>(group.rows.size() - nulls, 0));
}

/// The text of the first value in some rows of a group.
Task<std::optional<std::string>> firstValue(const Table& table, const Group& group, TableField field, Range rows) {
  if (rows.empty()) co_return std::nullopt;
  for (Scanner scanner(table, group, {&field, 1}, {rows}); scanner.next();) {
    const VectorPtr vector = co_await scanner.read(0);
    CellText cells(field.type(table), *vector, {.preview = kLongestValue});
    for (size_t row = 0; row < vector->size; ++row) {
      const Cell cell = cells.at(row);
      if (cell.state == Cell::State::Text) co_return cell.isCut ? std::nullopt : std::optional(std::string(cell.text));
    }
    co_await yieldToHost();
  }
  co_return std::nullopt;
}

/// A value at about `share` of the way through a group. A short stretch is tried first, to read few of its pages.
Task<std::optional<std::string>> valueAt(const Table& table, const Group& group, TableField field, double share) {
  constexpr int64_t kStretch = 64;
  const Range all{0, group.rows.size()};
  const auto row = static_cast<int64_t>(share * static_cast<double>(all.end));
  const std::optional<std::string> near =
      co_await firstValue(table, group, field, Range{row, row + kStretch}.within(all));
  if (near) co_return near;
  co_return co_await firstValue(table, group, field, all);
}

Task<> countIfRead(const Table& table, const Group& group, const Filter& filter, int32_t& count) {
  const Candidates candidates = co_await findCandidates(table, group, filter);
  if (!candidates.rows.empty()) ++count;
}

Task<Lookup> lookUp(const Inspected& inspected, TableField field, Bytes value) {
  const Table& table = inspected.table();
  Lookup lookup{spellCondition(ColumnNames(table), field, "=", value)};
  const Filter filter = sql::parseFilter(table, lookup.filter);
  const RowRuns rows{inspected.part().rows};
  co_await scanGroups(table, {&field, 1}, rows, [&](const Group& group, const RowRuns&) {
    return countIfRead(table, group, filter, lookup.rowGroupsRead);
  });
  co_return lookup;
}

}  // namespace

Task<std::vector<Lookup>> tryLookups(const Inspected& inspected, int leaf) {
  std::vector<Lookup> lookups;
  const std::optional<TableField> field = fieldOf(inspected, inspected.checkedLeaf(leaf));
  if (!field || inspected.part().rows.empty()) co_return lookups;
  const std::span groups = inspected.table().groupsOf(inspected.part().rows);
  // How many values come before each group, and how many there are in all.
  std::vector<double> before{0};
  for (const Group& group : groups) before.push_back(before.back() + valuesIn(inspected, group, leaf));
  for (int i = 0; i < kLookups && before.back() > 0; ++i) {
    const double rank = before.back() * (i + 0.5) / kLookups;
    const auto group = static_cast<size_t>(std::ranges::upper_bound(before, rank) - before.begin() - 1);
    const double share = (rank - before[group]) / (before[group + 1] - before[group]);
    if (const auto value = co_await valueAt(inspected.table(), groups[group], *field, share))
      lookups.push_back(co_await lookUp(inspected, *field, *value));
  }
  compactSort(lookups, [](const Lookup& lookup) { return lookup.rowGroupsRead; });
  co_return lookups;
}

}  // namespace floorplan
