#include "inspect/inspected.h"

#include <algorithm>

namespace floorplan {

void checkPosition(std::string_view noun, int64_t position, int64_t count) {
  if (position >= count) fail(Cause::BadQuery, "Expected a ", noun, " below ", count, ", found ", position, ".");
}

Inspected::Inspected(const Table& table, int index) : table_(table), index_(index) {
  checkPosition("file", index, std::ssize(table.parts()));
  if (part().file) return;
  if (part().loss) fail(*part().loss);
  const Cause cause = part().unreadable.value_or(Cause::FooterDamaged);
  Finding why = finding(cause, part().path, " has no structure to show, since it could not be read: ", cause, ".");
  why.file = part().path;
  fail(why);
}

Range Inspected::rowsOf(int rowGroup) const {
  return placeOf(rowGroup).tableRows({0, file().rowGroup(rowGroup).numRows});
}

int Inspected::checkedLeaf(int leaf) const {
  checkPosition("leaf", leaf, leafCount());
  return leaf;
}

Chunk Inspected::chunk(int rowGroup, int leaf) const {
  checkPosition("row group", rowGroup, rowGroupCount());
  return file().chunk(rowGroup, checkedLeaf(leaf));
}

GroupPlace Inspected::placeOf(int rowGroup) const {
  // The table lists only the row groups that have live rows. Any other is at the place of the next.
  const std::span groups = table_.groupsOf(part().rows);
  const auto next = std::ranges::lower_bound(groups, rowGroup, {}, &Group::rowGroup);
  if (next != groups.end() && next->rowGroup == rowGroup) return table_.placeOf(*next);
  Group empty{index_, rowGroup, Range{}.shifted(next == groups.end() ? part().rows.end : next->rows.start)};
  for (int before = 0; !part().deleted.empty() && before < rowGroup; ++before)
    empty.storedBefore += file().rowGroup(before).numRows;
  return table_.placeOf(empty);
}

LruCache::Key Inspected::keyOf(Memo memo, int rowGroup, int leaf) const {
  const int64_t chunk = (int64_t{rowGroup} * leafCount()) + leaf;
  return {file().cacheId(), INT64_MIN + (chunk << 3) + static_cast<int>(memo)};
}

}  // namespace floorplan
