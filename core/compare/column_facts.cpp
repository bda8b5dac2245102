#include "compare/column_facts.h"

#include "base/compact_sort.h"
#include "column/key.h"
#include "format/statistics.h"
#include "inspect/chunk_facts.h"
#include "inspect/leaf_summary.h"

namespace floorplan::compare {
namespace {

/// Counts how many row groups carry on from the one before, upwards or downwards.
class OrderTally {
 public:
  void add(const Chunk& chunk) {
    const Bounds bounds = boundsOf(chunk);
    if (!bounds.min) return;
    const ValueType& type = chunk.leaf().type;
    Extent next{keyOf(type, *bounds.min), keyOf(type, *bounds.max)};
    if (last_ && (last_->min != next.max || last_->max != next.min)) {
      ++steps_;
      ascents_ += last_->min < next.min && last_->max < next.max ? 1 : 0;
      descents_ += last_->min > next.min && last_->max > next.max ? 1 : 0;
      disjoint_ += last_->max <= next.min || last_->min >= next.max ? 1 : 0;
    }
    last_ = std::move(next);
  }

  /// Over a few steps, overlapping bounds may rise by chance.
  std::optional<bool> isOrdered() const {
    constexpr int64_t kEnoughSteps = 4;
    if (steps_ == 0) return std::nullopt;
    if (disjoint_ == steps_) return true;
    return steps_ >= kEnoughSteps && std::max(ascents_, descents_) * 10 >= steps_ * 9;
  }

 private:
  struct Extent {
    std::string min;
    std::string max;
  };

  std::optional<Extent> last_;
  int64_t steps_ = 0;
  int64_t ascents_ = 0;
  int64_t descents_ = 0;
  int64_t disjoint_ = 0;
};

void include(std::vector<std::string>& names, std::string name) {
  if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
}

void addNulls(ColumnFacts& facts, std::optional<int64_t> nulls) {
  if (facts.nulls && nulls)
    addTo(*facts.nulls, *nulls);
  else
    facts.nulls.reset();
}

void addChunk(ColumnFacts& facts, const Chunk& chunk) {
  addTo(facts.bytes, chunk.bytes.size());
  include(facts.codecs, message(chunk.meta.codec));
  for (const Encoding encoding : chunk.meta.encodings) include(facts.encodings, message(encoding));
  ++facts.chunks;
  facts.dictionaries += chunk.mayUseDictionary() ? 1 : 0;
  facts.fallbacks += fellBack(chunk) ? 1 : 0;
}

/// Of a column that the group's file does not store.
std::optional<int64_t> absentNulls(const Part& part, const TableColumn& column, int64_t rows) {
  if (part.loss) return std::nullopt;
  const bool hasValue =
      column.partition >= 0 ? part.partitionValues[column.partition].has_value() : !column.defaults.empty();
  return hasValue ? 0 : rows;
}

}  // namespace

ColumnFacts describeColumn(const Table& table, int column) {
  const Column& own = table.column(column);
  ColumnFacts facts{own.name(), own.typeName(), table.rowCount()};
  if (own.isFlat()) facts.nulls = 0;
  OrderTally order;
  for (const Group& group : table.groups()) {
    const Column* stored = table.storedColumn(group, column);
    if (!stored) addNulls(facts, absentNulls(table.parts()[group.part], table.columns()[column], group.rows.size()));
    for (int leaf = 0; stored && std::cmp_less(leaf, stored->leaves.size()); ++leaf) {
      const std::optional<Chunk> chunk = table.partOf(group).file->outline(group.rowGroup, stored->firstLeaf + leaf);
      // Statistics also count the rows that a table has deleted.
      addNulls(facts, chunk && chunk->rows() == group.rows.size() ? nullsOf(*chunk) : std::nullopt);
      if (chunk) addChunk(facts, *chunk);
      if (chunk && stored->isFlat()) order.add(*chunk);
    }
  }
  facts.isOrdered = order.isOrdered();
  compactSort(facts.codecs);
  compactSort(facts.encodings);
  return facts;
}

}  // namespace floorplan::compare
