#include <algorithm>

#include "table/table.h"

/// The members of Table that only a table with a log needs. Its rows are numbered by the log alone, and each file is
/// one group until it is loaded and its row groups are known.
namespace floorplan {
namespace {

std::vector<Group> rowGroupsOf(const Part& part, int index, int64_t firstRow) {
  std::vector<Group> groups;
  Range stored;
  for (int rowGroup = 0; rowGroup < part.file->rowGroupCount(); ++rowGroup) {
    stored = {stored.end, stored.end + part.file->rowGroup(rowGroup).numRows};
    const Range live = part.deleted.live(stored);
    if (!live.empty()) groups.push_back({index, rowGroup, live.shifted(firstRow), stored.start});
  }
  return groups;
}

}  // namespace

Table::Table(std::vector<Part> parts, std::vector<TableColumn> columns, std::shared_ptr<TableLog> log, bool salvage)
    : parts_(std::move(parts)),
      log_(std::move(log)),
      unloaded_(static_cast<int>(parts_.size())),
      columns_(std::move(columns)),
      isFolder_(true),
      salvage_(salvage) {
  numberRows();
  for (const TableColumn& column : columns_)
    varyingLeaves_ += std::ranges::count(column.column->leaves, 0, [](const Leaf& leaf) { return leaf.type.width; });
}

Task<> Table::loadParts(std::vector<int> parts) {
  constexpr size_t kWave = 512;
  std::erase_if(parts, [&](int index) {
    return !log_ || std::cmp_greater_equal(index, parts_.size()) || parts_[index].file || parts_[index].loss;
  });
  std::vector<Result<Part>> opened(parts.size());
  for (size_t first = 0; first < parts.size(); first += kWave) {
    Tasks opens;
    for (size_t i = first; i < std::min(first + kWave, parts.size()); ++i)
      opens.push_back(openFromLog(parts[i], opened[i]));
    co_await whenAll(std::move(opens));
  }
  // Nothing waits from here on, so no other call sees a loaded file without its groups.
  std::vector<Group> groups;
  for (size_t i = 0; i < parts.size(); ++i) adopt(parts[i], std::move(opened[i]), groups);
  replaceGroups(groups);
}

Task<> Table::openFromLog(int index, Result<Part>& opened) { opened = co_await attempt(log_->open(index)); }

void Table::adopt(int index, Result<Part> opened, std::vector<Group>& groups) {
  Part& part = parts_[index];
  // Another call may have loaded it meanwhile, and be reading from that one.
  if (part.file || part.loss) return;
  --unloaded_;
  if (!opened) {
    if (!part.rows.empty()) opened.error().rows = part.rows;
    part.loss = std::make_shared<const Finding>(std::move(opened.error()));
    return;
  }
  std::ranges::copy(rowGroupsOf(*opened, index, part.rows.start), std::back_inserter(groups));
  part.file = std::move(opened->file);
  part.anatomy = opened->anatomy;
  part.schema = std::move(opened->schema);
  part.columnOf = std::move(opened->columnOf);
  part.deleted = std::move(opened->deleted);
  part.findings = std::move(opened->findings);
}

void Table::replaceGroups(std::span<const Group> groups) {
  std::vector<Group>& known = groups_->groups;
  // A file of one row group takes the place of its stand-in, which spares a copy of the whole list.
  if (std::ranges::adjacent_find(groups, {}, &Group::part) == groups.end()) {
    for (const Group& group : groups) *std::ranges::lower_bound(known, group.part, {}, &Group::part) = group;
    return;
  }
  const auto next = std::make_shared<GroupList>();
  next->groups.reserve(known.size() + groups.size());
  for (const Group& group : known) {
    if (groups.empty() || groups[0].part != group.part) next->groups.push_back(group);
    for (; !groups.empty() && groups[0].part == group.part; groups = groups.subspan(1))
      next->groups.push_back(groups[0]);
  }
  groups_->next = next;
  groups_ = next;
}

Table::Size Table::guessSize(const Group& group, int column) const {
  // It counts for something that the footer is still to be read, or a unit of tiny files would have too many.
  constexpr int64_t kFooterWeight = 4 * kKiB;
  const int64_t file = parts_[group.part].source->size();
  Size size{.unpacked = kFooterWeight};
  for (const Leaf& leaf : columns_[column].column->leaves) {
    const int64_t plain = std::min<int64_t>(group.rows.size(), INT32_MAX) * leaf.type.width;
    const int64_t stored = leaf.type.width > 0 ? std::min(file, plain) : file / varyingLeaves_;
    size.stored += stored;
    size.unpacked += leaf.type.width > 0 ? stored : 3 * stored;
  }
  size.expanded = 2 * size.unpacked;
  return size;
}

}  // namespace floorplan
