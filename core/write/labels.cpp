#include "write/labels.h"

#include "table/column_mapping.h"

namespace floorplan {
namespace {

/// Leaves it null if there is none, or if it cannot be read: reading the rows reports that.
Task<> readDictionary(const Table& table, const Group& group, LeafRef ref, std::shared_ptr<const Values>& dictionary) {
  const Column* stored = table.storedColumn(group, ref.column);
  const auto sources = stored ? mapLeaves(*stored, table.column(ref.column)) : std::nullopt;
  if (!sources || stored->leaves[(*sources)[ref.leaf].leaf].type != leafOf(table, ref).type) co_return;
  Result<Chunk> chunk = attempt(
      [&] { return table.partOf(group).file->chunk(group.rowGroup, stored->firstLeaf + (*sources)[ref.leaf].leaf); });
  if (!chunk || !chunk->leaf().isCategorical) co_return;
  ChunkPages pages(std::move(*chunk), table.placeOf(group), {{0, 1}}, {});
  co_await pages.reach(0);
  dictionary = co_await pages.dictionary();
}

}  // namespace

Task<Labels> Labels::read(const Table& table, std::span<const int> columns, const RowSet& rows) {
  Labels labels;
  std::vector<const Group*> groups;
  for (const Range run : rows.runs) {
    for (const Group& group : table.groupsOf(run)) {
      if (groups.empty() || groups.back() != &group) groups.push_back(&group);
    }
  }
  Waves waves;
  for (const int column : columns) {
    for (int index = 0; const Leaf& leaf : table.column(column).leaves) {
      const LeafRef ref{column, index++};
      if (!leaf.isCategorical || labels.byLeaf_.contains(&leaf)) continue;
      Dictionaries& dictionaries = labels.byLeaf_[&leaf] = Dictionaries(groups.size());
      for (size_t g = 0; g < groups.size(); ++g)
        waves.add(readDictionary(table, *groups[g], ref, dictionaries[g]), kMiB);
    }
  }
  co_await waves.run();
  for (auto& [leaf, dictionaries] : labels.byLeaf_) std::erase(dictionaries, nullptr);
  co_return labels;
}

std::span<const std::shared_ptr<const Values>> Labels::of(const Leaf& leaf) const {
  const auto found = byLeaf_.find(&leaf);
  return found == byLeaf_.end() ? std::span<const std::shared_ptr<const Values>>() : found->second;
}

}  // namespace floorplan
