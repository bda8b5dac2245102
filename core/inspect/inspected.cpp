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
  // The table lists only the row groups that have rows.
  const std::span groups = table_.groupsOf(part().rows);
  const auto next = std::ranges::lower_bound(groups, rowGroup, {}, &Group::rowGroup);
  return Range{0, file().rowGroup(rowGroup).numRows}.shifted(next == groups.end() ? part().rows.end : next->rows.start);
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
  int64_t storedBefore = 0;
  for (int before = 0; !part().deleted.empty() && before < rowGroup; ++before)
    storedBefore += file().rowGroup(before).numRows;
  return table_.placeOf({index_, rowGroup, rowsOf(rowGroup), storedBefore});
}

LruCache::Key Inspected::keyOf(Memo memo, int rowGroup, int leaf) const {
  const int64_t chunk = (int64_t{rowGroup} * leafCount()) + leaf;
  return {file().cacheId(), INT64_MIN + (chunk << 3) + static_cast<int>(memo)};
}

}  // namespace floorplan
