#pragma once

#include "sql/grouping.h"
#include "table/type_union.h"

/// A query runs as stages. Each is cut into parts that any worker can run, and the host carries their output to the
/// next. `SELECT city, count(*) FROM data WHERE n > 0 GROUP BY 1 ORDER BY 2 LIMIT 5` is three:
///
///     scan a range of rows, filter it, and group it   ->  Groups
///     merge a partition of groups, and keep its top 5 ->  Order
///     merge those, and write the result               ->  Result
namespace floorplan::sql {

/// How a stage ends, and so how its output reaches the next.
enum class Sink : uint8_t {
  /// Rows, in the order of the parts.
  Rows,
  /// Partial groups and distinct values, in partitions. The next stage only merges these, and deals them as Groups.
  Distinct,
  /// Partial groups, in partitions.
  Groups,
  /// Rows with their sort records.
  Order,
  /// A Parquet row group.
  Result,
};
Names namesOf(Sink);

/// Keeps the rows for which `expression` is true, or else repeats each for the items of that list.
struct Step {
  ExpressionPtr expression;
  /// Of an unnest: the input that the items become.
  std::optional<size_t> itemColumn;
};

struct OrderKey {
  ExpressionPtr value;
  bool isDescending = false;
};

struct Stage {
  std::vector<Step> steps;
  Sink sink = Sink::Result;
  /// Of Rows, Order and Result.
  Expressions outputs;
  /// Of Distinct and Groups.
  Aggregation aggregation;
  /// Of Order.
  std::vector<OrderKey> order;
  /// Of Rows and Order: the positions that OFFSET and LIMIT keep.
  Range kept{0, kAllRows};

  /// More than a table can have, and exact as a double.
  static constexpr int64_t kAllRows = int64_t{1} << 52;

  /// All that it computes from its inputs.
  Expressions expressions() const;
};

struct Plan {
  std::vector<Stage> stages;
  std::vector<SharedColumn> columns;
};

/// Reads nothing. Fails with `bad-query`, placed in the text.
Plan planQuery(const Table& table, Bytes text);

}  // namespace floorplan::sql
