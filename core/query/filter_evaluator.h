#pragma once

#include "query/value_test.h"
#include "scan/scanner.h"

namespace floorplan {

/// Evaluates a filter over a scanner's batches. Each test looks only at the rows that are still undecided, and its
/// field is not read for a batch that has none.
class FilterEvaluator {
 public:
  /// `fields` are the scanner's, and include the filter's.
  FilterEvaluator(const Table& table, const Filter& filter, std::span<const TableField> fields);

  /// The rows of the scanner's present batch that match.
  Task<RowMask> run(Scanner& scanner);

 private:
  struct Node {
    const Filter* filter;
    std::vector<Node> children;
    /// The scanner's fields that it, or its children themselves, test.
    std::vector<size_t> fields;
    std::optional<ValueTest> test;
  };

  struct TestedField {
    size_t comparisons = 0;
    std::optional<KeyIndex> index;
  };

  Node build(const Filter& filter);
  Task<RowMask> evaluate(Node& node, Scanner& scanner, const RowMask& rows);
  RowMask runTest(Node& node, const Vector& vector, const RowMask& rows);

  const Table& table_;
  std::map<TableField, size_t> positions_;
  std::vector<TestedField> tested_;
  std::optional<Node> root_;
};

}  // namespace floorplan
