#include "check/log_check.h"

#include "column/key.h"
#include "format/statistics.h"
#include "scan/scanner.h"

namespace floorplan {
namespace {

/// What a filter takes from the log about one field of one file.
class Claim {
 public:
  Claim(const ValueType& type, LoggedValues logged) : type_(type), logged_(std::move(logged)) {
    if (logged_.isConstant) logged_.max = logged_.min;
    if (logged_.isConstant && logged_.min) logged_.nulls = 0;
    if (!logged_.min) return;
    min_ = keyOf(type, *logged_.min);
    max_ = keyOf(type, *logged_.max);
  }

  bool saysNothing() const { return !logged_.isConstant && !logged_.min && logged_.nulls != 0 && logged_.nans != 0; }
  bool allowsNull() const { return logged_.nulls != 0; }

  bool allows(Bytes value) {
    if (isNan(type_, value) && !logged_.isConstant) return logged_.nans != 0;
    if (!logged_.min) return !logged_.isConstant;
    const Bytes key = keyOf(type_, value, scratch_);
    return key >= min_ && (key <= max_ || (!logged_.isConstant && key.starts_with(max_)));
  }

  /// The check of a chunk holds its bounds to its values, so where those lie within the log's, the log is right.
  bool covers(const Bounds& bounds) {
    const bool mayHideNan = type_.isFloat() && logged_.nans == 0;
    return bounds.min && allows(*bounds.min) && allows(*bounds.max) && (allowsNull() || bounds.nulls == 0) &&
           !mayHideNan;
  }

 private:
  const ValueType& type_;
  LoggedValues logged_;
  std::string min_;
  std::string max_;
  Output scratch_;
};

/// Says how some row contradicts the claim, if one does.
Task<std::optional<Bytes>> findContradiction(const Table& table, const Part& part, TableField field, Claim& claim) {
  RowRuns doubted;
  for (const Group& group : table.groupsOf(part.rows)) {
    const std::optional<int> leaf = boundingLeaf(table, group, field.column, field.field->firstLeaf);
    const std::optional<Chunk> chunk = leaf ? part.file->outline(group.rowGroup, *leaf) : std::nullopt;
    if (!chunk || !claim.covers(boundsOf(*chunk))) addRun(doubted, group.rows);
  }
  std::optional<Bytes> how;
  // A page that does not decode is reported by its chunk's check.
  std::ignore = co_await attempt(scan(table, {&field, 1}, doubted, [&](const Batch& batch, Scanner&) {
    const Vector& values = *batch.vectors[0];
    for (size_t row = 0; row < batch.size && !how; ++row) {
      if (values.isNull(row) && !values.lossAt(row) && !claim.allowsNull())
        how = "has nulls, though the log says that it has none";
      if (!values.isNull(row) && !claim.allows(values.value(row))) how = "has values that the log rules out";
    }
  }));
  co_return how;
}

Task<> checkField(const Table& table, int index, TableField field, CheckResult& result) {
  if (field.field->shape == Shape::Struct) {
    for (const Field& child : field.field->children) co_await checkField(table, index, {field.column, &child}, result);
  }
  if (field.field->shape != Shape::Value) co_return;
  const Part& part = table.parts()[index];
  const Leaf& leaf = table.column(field.column).leaves[field.field->firstLeaf];
  Claim claim(leaf.type, table.log()->valuesOf(index, field.column, *field.field));
  if (claim.saysNothing()) co_return;
  const std::optional<Bytes> how = co_await findContradiction(table, part, field, claim);
  if (!how) co_return;
  Finding& wrong = result.findings.emplace_back(
      finding(Cause::WrongStatistics, "In ", part.path, ", column ", leaf.path, " ", *how, "."));
  wrong.as(Severity::Warning)
      .advising(
          "Engines skip this file for filters that its rows match. Have the table's statistics computed again, or the "
          "file written again.");
  wrong.file = part.path;
  wrong.column = leaf.path;
  result.distrusted.push_back({index, kLoggedStatistics});
}

}  // namespace

Task<> checkLoggedStatistics(const Table& table, int part, Range columns, CheckResult& result) {
  for (auto column = static_cast<int>(columns.start); column < columns.end; ++column) {
    if (table.parts()[part].columnOf[column] >= 0 || table.columns()[column].partition < 0)
      co_await checkField(table, part, TableField::of(table, column), result);
  }
}

void reportLostFile(const Part& part, Range columns, CheckResult& result) {
  // Opening the table has already reported those that it knew of.
  if (!part.unreadable && columns.start == 0) result.findings.push_back(*part.loss);
  for (auto column = static_cast<int32_t>(columns.start); column < columns.end; ++column)
    result.losses.push_back({column, part.rows, part.loss->cause});
}

}  // namespace floorplan
