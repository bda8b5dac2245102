#include "sql/grouping.h"

#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan::sql {
namespace {

/// Tables of this size stay near the processor's cache, and cost little more to merge than larger ones would.
constexpr size_t kFullGroups = 1 << 17;
constexpr size_t kFullBytes = 48 * kMiB;

std::span<const ExpressionPtr> argumentsOf(const Expression& call) {
  return std::span(call.operands).first(call.operands.size() - 1);
}

std::vector<Type> typesOf(std::span<const ExpressionPtr> keys, std::span<const ExpressionPtr> arguments = {}) {
  std::vector<Type> types;
  for (const auto some : {keys, arguments}) {
    for (const ExpressionPtr& expression : some) types.push_back(expression->type);
  }
  return types;
}

}  // namespace

Grouping::Grouping(const Aggregation& aggregation) : aggregation_(aggregation), groups_(typesOf(aggregation.keys)) {
  for (const ExpressionPtr& call : aggregation.aggregates) {
    Aggregate& aggregate = aggregates_.emplace_back(*call, call->newAccumulator());
    if (call->isDistinct) aggregate.seen.emplace(typesOf(aggregation.keys, argumentsOf(*call)));
  }
}

std::span<const uint32_t> Grouping::groupsOf(const Batch& keys) {
  const std::span groups = groups_.add(keys);
  for (Aggregate& aggregate : aggregates_) aggregate.accumulator->resize(groups_.size());
  return groups;
}

void Grouping::accumulate(Aggregate& aggregate, std::span<const uint32_t> groups, const Batch& arguments) {
  placingFailure(aggregate.call.place, [&] { aggregate.accumulator->add(groups, arguments); });
}

void Grouping::addTo(Aggregate& aggregate, const Rows& rows, const Batch& keys, std::span<const uint32_t> groups) {
  Batch arguments = evaluate(argumentsOf(aggregate.call), rows);
  if (!aggregate.seen) return accumulate(aggregate, groups, arguments);
  arguments.vectors.insert(arguments.vectors.begin(), keys.vectors.begin(), keys.vectors.end());
  aggregate.seen->add(arguments);
}

void Grouping::add(const Rows& rows) {
  const Batch keys = evaluate(aggregation_.keys, rows);
  const std::span groups = groupsOf(keys);
  for (Aggregate& aggregate : aggregates_) {
    const Expression& condition = *aggregate.call.operands.back();
    if (condition.isConstant() && !condition.isNull() && constantOf<bool>(condition)) {
      addTo(aggregate, rows, keys, groups);
      continue;
    }
    const Buffer<uint32_t> kept = rowsWhere(condition, rows);
    Buffer<uint32_t> keptGroups;
    for (const uint32_t row : kept) keptGroups.push(groups[row]);
    addTo(aggregate, Rows(rows, kept), aggregate.seen ? take(keys, kept) : Batch(), keptGroups);
  }
}

void Grouping::mergeDistinct(Aggregate& aggregate, const Batch& values) {
  aggregate.seen->add(values);
  Batch keys = aggregate.seen->newest();
  if (keys.size == 0) return;
  const Batch arguments{keys.size, {keys.vectors.begin() + std::ssize(aggregation_.keys), keys.vectors.end()}};
  keys.vectors.resize(aggregation_.keys.size());
  accumulate(aggregate, groupsOf(keys), arguments);
}

void Grouping::merge(const SharedBytes& bytes) {
  hasMerged_ = true;
  const std::vector<Batch> batches = readBatches(bytes);
  for (size_t at = 0; at < batches.size(); at += 2) {
    // A batch without columns comes first, and its size says which aggregate's distinct values follow, if any's do.
    Batch batch = batches[at + 1];
    if (batches[at].size < aggregates_.size()) {
      mergeDistinct(aggregates_[batches[at].size], batch);
      continue;
    }
    const std::vector<VectorPtr> states(batch.vectors.end() - std::ssize(aggregates_), batch.vectors.end());
    batch.vectors.resize(aggregation_.keys.size());
    const std::span groups = groupsOf(batch);
    for (size_t i = 0; i < states.size(); ++i)
      placingFailure(aggregates_[i].call.place, [&] { aggregates_[i].accumulator->merge(groups, *states[i]); });
  }
}

bool Grouping::isFull() const {
  size_t groups = groups_.size();
  size_t bytes = groups_.memory();
  for (const Aggregate& aggregate : aggregates_) {
    groups = std::max(groups, aggregate.seen ? aggregate.seen->size() : 0);
    bytes += aggregate.accumulator->memory() + (aggregate.seen ? aggregate.seen->memory() : 0);
  }
  return groups > kFullGroups || bytes > kFullBytes;
}

void Grouping::deal(std::span<Output> partitions) {
  const auto dealRows = [&](GroupTable& table, size_t label, std::span<const VectorPtr> states) {
    if (table.size() == 0) return;
    Batch batch = table.keys();
    const std::vector<Buffer<uint32_t>> rows = table.partition(batch, partitions.size());
    batch.vectors.insert(batch.vectors.end(), states.begin(), states.end());
    for (size_t p = 0; p < partitions.size(); ++p) {
      if (rows[p].empty()) continue;
      appendBatch(partitions[p], {label});
      appendBatch(partitions[p], take(batch, rows[p]));
    }
  };
  std::vector<VectorPtr> states;
  for (Aggregate& aggregate : aggregates_) states.push_back(aggregate.accumulator->states());
  dealRows(groups_, aggregates_.size(), states);
  for (size_t i = 0; i < aggregates_.size() && !hasMerged_; ++i) {
    if (aggregates_[i].seen) dealRows(*aggregates_[i].seen, i, {});
  }
}

Batch Grouping::finish() {
  // Without keys there is one group, even of no rows.
  if (aggregation_.keys.empty()) groupsOf({1});
  if (groups_.size() == 0) return {};
  Batch result = groups_.keys();
  for (Aggregate& aggregate : aggregates_)
    result.vectors.push_back(placingFailure(aggregate.call.place, [&] { return aggregate.accumulator->results(); }));
  return result;
}

}  // namespace floorplan::sql
