#pragma once

#include "sql/accumulator.h"
#include "sql/evaluate.h"
#include "sql/group_table.h"

namespace floorplan::sql {

/// What a GROUP BY computes. Its result has a column for each key, and then one for each aggregate.
struct Aggregation {
  Expressions keys;
  Expressions aggregates;

  bool hasDistinct() const { return std::ranges::any_of(aggregates, &Expression::isDistinct); }
};

/// Groups some of the rows. Its partial result is dealt to partitions by hash, and each partition is then merged by
/// itself, so no worker ever holds all the groups.
///
/// An aggregate with DISTINCT takes one more round. Its distinct values are dealt by their own hash, so that even those
/// of one group are spread. Whoever merges a partition of them aggregates them, and deals the states by group.
class Grouping {
 public:
  explicit Grouping(const Aggregation& aggregation);

  void add(const Rows& rows);
  /// Takes in what `deal` wrote for a partition.
  void merge(const SharedBytes& bytes);

  /// It is time to deal, and to start afresh.
  bool isFull() const;
  /// Adds its partial result to each of the partitions, and is then spent.
  void deal(std::span<Output> partitions);
  Batch finish();

 private:
  struct Aggregate {
    const Expression& call;
    std::unique_ptr<Accumulator> accumulator;
    /// With DISTINCT: the combinations of keys and arguments that have been seen.
    std::optional<GroupTable> seen;
  };

  std::span<const uint32_t> groupsOf(const Batch& keys);
  static void accumulate(Aggregate& aggregate, std::span<const uint32_t> groups, const Batch& arguments);
  void addTo(Aggregate& aggregate, const Rows& rows, const Batch& keys, std::span<const uint32_t> groups);
  void mergeDistinct(Aggregate& aggregate, const Batch& values);

  const Aggregation& aggregation_;
  GroupTable groups_;
  std::vector<Aggregate> aggregates_;
  /// Its distinct values have gone into its accumulators.
  bool hasMerged_ = false;
};

}  // namespace floorplan::sql
