#include "write/labels.h"

#include "table/column_mapping.h"

namespace floorplan {
namespace {

/// Leaves it null if there is none, or if it cannot be read: reading the rows reports that.
Task<> readDictionary(const Table& table, const Group& group, int column, int leaf,
                      std::shared_ptr<const Values>& dictionary) {
  const Column* stored = table.storedColumn(group, column);
  const auto sources = stored ? mapLeaves(*stored, table.column(column)) : std::nullopt;
  if (!sources || stored->leaves[(*sources)[leaf].leaf].type != table.column(column).leaves[leaf].type) co_return;
  Result<Chunk> chunk = attempt(
      [&] { return table.partOf(group).file->chunk(group.rowGroup, stored->firstLeaf + (*sources)[leaf].leaf); });
  if (!chunk || !chunk->leaf().isCategorical) co_return;
  ChunkPages pages(std::move(*chunk), table.placeOf(group), {{0, 1}}, {});
  co_await pages.reach(0);
  dictionary = co_await pages.dictionary();
}

}  // namespace

bool Labels::areNeeded(const Projection& projection) {
  return std::ranges::any_of(projection.columns, [](const SharedColumn& column) {
    return std::ranges::any_of(column->leaves, &Leaf::isCategorical);
  });
}

Task<Labels> Labels::read(const Table& table, const Projection& projection, std::span<const Range> rows) {
  Labels labels;
  std::vector<const Group*> groups;
  for (const Range run : rows) {
    for (const Group& group : table.groupsOf(run)) {
      if (groups.empty() || groups.back() != &group) groups.push_back(&group);
    }
  }
  Waves waves;
  for (size_t c = 0; c < projection.fields.size(); ++c) {
    const TableField field = projection.fields[c];
    for (int next = field.field->firstLeaf; const Leaf& leaf : projection.columns[c]->leaves) {
      const int own = next++;
      if (!leaf.isCategorical || labels.byLeaf_.contains(&leaf)) continue;
      Dictionaries& dictionaries = labels.byLeaf_[&leaf] = Dictionaries(groups.size());
      for (size_t g = 0; g < groups.size(); ++g)
        waves.add(readDictionary(table, *groups[g], field.column, own, dictionaries[g]), kMiB);
    }
  }
  co_await waves.run();
  for (auto& [leaf, dictionaries] : labels.byLeaf_) std::erase(dictionaries, nullptr);
  co_return labels;
}

DictionarySpan Labels::of(const Leaf& leaf) const {
  const auto found = byLeaf_.find(&leaf);
  return found == byLeaf_.end() ? DictionarySpan() : found->second;
}

}  // namespace floorplan
