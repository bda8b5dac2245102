#include "table/table.h"

#include <algorithm>

#include "base/limits.h"
#include "table/column_union.h"
#include "table/partitions.h"

namespace floorplan {
namespace {

int64_t expandedSize(const Chunk& chunk) {
  const ColumnMetaData& meta = chunk.meta;
  if (chunk.leaf().type.width > 0 || !chunk.mayUseDictionary()) return 0;
  const int64_t values = std::min<int64_t>(meta.numValues, INT32_MAX);
  const int64_t most = values * std::min(meta.totalUncompressedSize, kMiB);
  if (meta.sizeStatistics && meta.sizeStatistics->unencodedByteArrayDataBytes)
    return std::clamp<int64_t>(*meta.sizeStatistics->unencodedByteArrayDataBytes, 0, most);
  // The bounds are two samples of the values, and writers leave them out when they are too long.
  const Statistics bounds = meta.statistics.value_or(Statistics{});
  if (bounds.minValue && bounds.maxValue)
    return values * (std::ssize(*bounds.minValue) + std::ssize(*bounds.maxValue)) / 2;
  return std::min(most, values * (meta.statistics && !bounds.max ? kKiB : 64));
}

void takeLayoutFromFile(Part& part) {
  part.schema = part.file->footer().schema;
  part.groupRows.resize(part.file->rowGroupCount());
  for (int group = 0; group < part.file->rowGroupCount(); ++group)
    part.groupRows[group] = part.file->rowGroup(group).numRows;
}

}  // namespace

Names namesOf(PartState) {
  static constexpr std::string_view kNames[] = {"ok", "unknown", "damaged", "missing"};
  return kNames;
}

Names namesOf(TableFormat) {
  static constexpr std::string_view kNames[] = {"parquet", "delta", "iceberg"};
  return kNames;
}

Range GroupPlace::liveRows(Range stored) const {
  if (!deleted) return stored;
  return deleted->live(stored.shifted(storedBefore)).shifted(-deleted->live({0, storedBefore}).end);
}

std::vector<Range> GroupPlace::storedRows(std::span<const Range> live) const {
  if (!deleted) return {live.begin(), live.end()};
  const int64_t liveBefore = deleted->live({0, storedBefore}).end;
  std::vector<Range> stored;
  for (const Range run : live) deleted->addStored(run.shifted(liveBefore), stored);
  for (Range& run : stored) run = run.shifted(-storedBefore);
  return stored;
}

Table::Table(std::vector<Part> parts, const TableOptions& options, std::unique_ptr<FileLoader> loader)
    : parts_(std::move(parts)), loader_(std::move(loader)), isFolder_(options.isFolder), salvage_(options.salvage) {
  for (Part& part : parts_) {
    if (part.file)
      takeLayoutFromFile(part);
    else if (part.schema)
      ++unloaded_;
  }
  numberRows();
  columns_ = uniteColumns(parts_, options.conflicts, drift_);
  if (isFolder_) addPartitionColumns(parts_, columns_);
}

void Table::numberRows() {
  for (int index = 0; Part& part : parts_) {
    const int64_t start = rowCount();
    for (int g = 0; std::cmp_less(g, part.groupRows.size()); ++g) {
      const int64_t rows = part.groupRows[g];
      if (rows > limits::kRows - rowCount()) fail(Cause::TooLarge, "The files claim over ", limits::kRows, " rows.");
      if (rows > 0) groups_->groups.push_back({index, g, {rowCount(), rowCount() + rows}});
    }
    part.rows = {start, rowCount()};
    ++index;
  }
}

Task<> Table::loadFiles(std::span<const Range> rows) {
  if (unloaded_ == 0) co_return;
  std::set<int> missing;
  for (const Range run : rows) {
    for (const Group& group : groupsOf(run)) {
      if (!parts_[group.part].file) missing.insert(group.part);
    }
  }
  if (log_) co_return co_await loadParts({missing.begin(), missing.end()});
  Tasks loads;
  for (const int index : missing) loads.push_back(loadFile(index));
  co_await whenAll(std::move(loads));
}

Task<> Table::loadFile(int index) {
  std::shared_ptr<File> file = co_await loader_->load(index, parts_[index]);
  // Another call may have loaded it meanwhile, and be reading from that one.
  if (parts_[index].file) co_return;
  parts_[index].file = std::move(file);
  --unloaded_;
}

const Part& Table::partOf(const Group& group) const {
  const Part& part = parts_[group.part];
  if (part.loss) fail(*part.loss);
  if (!part.file) fail(Cause::Io, "This worker was not given the footer of ", part.path, ".");
  return part;
}

std::span<const Group> Table::groupsOf(Range rows) const {
  const auto first =
      std::ranges::partition_point(groups(), [&](const Group& group) { return group.rows.end <= rows.start; });
  const auto last =
      std::partition_point(first, groups().end(), [&](const Group& group) { return group.rows.start < rows.end; });
  return {first, rows.empty() ? first : last};
}

GroupPlace Table::placeOf(const Group& group) const {
  const Part& part = parts_[group.part];
  return {group.rows.start, isFolder_ ? std::optional(part.path) : std::nullopt,
          part.deleted.empty() ? nullptr : &part.deleted, group.storedBefore};
}

const Column* Table::storedColumn(const Group& group, int column) const {
  if (parts_[group.part].loss) return nullptr;
  const Part& part = partOf(group);
  return part.columnOf[column] < 0 ? nullptr : &part.schema->columns[part.columnOf[column]];
}

Table::Size Table::sizeOf(const Group& group, int column) const {
  if (log_ && !parts_[group.part].file) return guessSize(group, column);
  Size size;
  const Column* stored = storedColumn(group, column);
  for (int leaf = 0; stored && std::cmp_less(leaf, stored->leaves.size()); ++leaf) {
    const File& file = *partOf(group).file;
    const std::optional<Chunk> chunk = file.outline(group.rowGroup, stored->firstLeaf + leaf);
    if (!chunk) continue;
    const int64_t bytes = std::min(chunk->bytes.size(), file.source().size());
    size.stored += bytes;
    size.unpacked += std::min(chunk->meta.totalUncompressedSize, bytes * 1000);
    size.expanded += expandedSize(*chunk);
  }
  return size;
}

}  // namespace floorplan
