#include "query/filter_evaluator.h"

#include "base/compact_sort.h"

namespace floorplan {
namespace {

bool comparesKeys(const Test& test) {
  return test.form == Test::Form::Keys && !test.comparesText && test.field.field->shape == Shape::Value;
}

}  // namespace

FilterEvaluator::FilterEvaluator(const Table& table, const Filter& filter, std::span<const TableField> fields)
    : table_(table), tested_(fields.size()) {
  for (size_t i = 0; i < fields.size(); ++i) positions_.emplace(fields[i], i);
  root_.emplace(build(filter));
}

FilterEvaluator::Node FilterEvaluator::build(const Filter& filter) {
  Node node{&filter};
  if (filter.form == Filter::Form::Test) {
    node.fields = {positions_.at(filter.test.field)};
    node.test.emplace(table_, filter.test);
    tested_[node.fields[0]].comparisons += comparesKeys(filter.test) ? 1 : 0;
  }
  if (filter.condition) {
    for (const TableField field : filter.condition->fields) node.fields.push_back(positions_.at(field));
    return node;
  }
  for (const Filter& child : filter.children) {
    node.children.push_back(build(child));
    if (child.form == Filter::Form::Test) node.fields.push_back(node.children.back().fields[0]);
  }
  compactSort(node.fields);
  node.fields.erase(std::ranges::unique(node.fields).begin(), node.fields.end());
  return node;
}

RowMask FilterEvaluator::runTest(Node& node, const Vector& vector, const RowMask& rows) {
  // Sorting a batch costs about as much as this many comparisons of all its rows.
  constexpr size_t kWorthAnIndex = 32;
  const Test& test = node.filter->test;
  TestedField& field = tested_[node.fields[0]];
  if (field.comparisons < kWorthAnIndex || !comparesKeys(test) || ValueTest::isSparse(rows))
    return node.test->run(vector, rows);
  if (!field.index) field.index.emplace(comparedType(table_, test.field), vector);
  RowMask passed = field.index->rowsIn(test.keys);
  passed &= rows;
  return passed;
}

Task<RowMask> FilterEvaluator::evaluate(Node& node, Scanner& scanner, const RowMask& rows) {
  if (node.test) co_return runTest(node, *co_await scanner.read(node.fields[0]), rows);
  if (node.filter->condition) {
    co_await scanner.prefetch(node.fields);
    Batch batch{scanner.size()};
    for (const size_t field : node.fields) batch.vectors.push_back(co_await scanner.read(field));
    co_return node.filter->condition->run(batch, rows);
  }
  const bool isAll = node.filter->form == Filter::Form::All;
  // Alternatives are seldom spared, so their bytes are asked for together.
  if (!isAll) co_await scanner.prefetch(node.fields);
  RowMask undecided = rows.copy();
  for (size_t i = 0; i < node.children.size() && undecided.any(); ++i) {
    RowMask passed = co_await evaluate(node.children[i], scanner, undecided);
    isAll ? undecided &= passed : undecided -= passed;
    if (i % 64 == 63) co_await yieldToHost();
  }
  if (isAll) co_return undecided;
  RowMask matched = rows.copy();
  matched -= undecided;
  co_return matched;
}

Task<RowMask> FilterEvaluator::run(Scanner& scanner) {
  for (TestedField& field : tested_) field.index.reset();
  const RowMask all(scanner.size(), true);
  co_return co_await evaluate(*root_, scanner, all);
}

}  // namespace floorplan
