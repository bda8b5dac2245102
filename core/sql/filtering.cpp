#include "sql/filtering.h"

#include "sql/binder.h"
#include "sql/comparison.h"
#include "sql/inputs.h"
#include "syntax/expression_parser.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

/// Runs an expression that is more than a test of one column.
class ComputedCondition final : public Condition {
 public:
  ComputedCondition(const Table& table, ExpressionPtr condition) : condition_(std::move(condition)) {
    inputs_.add(*condition_);
    fields = inputs_.fieldsOf(table);
  }

  RowMask run(const Batch& batch, const RowMask& rows) const override {
    Buffer<uint32_t> asked;
    rows.forEach([&](size_t row) {
      const auto isLost = [&](const VectorPtr& vector) { return !vector->lost.empty() && vector->lossAt(row); };
      if (std::ranges::none_of(batch.vectors, isLost)) asked.push(static_cast<uint32_t>(row));
    });
    const Rows all = inputs_.rowsOf(batch);
    RowMask passed(batch.size, false);
    for (const uint32_t i :
         asked.size() == batch.size ? rowsWhere(*condition_, all) : rowsWhere(*condition_, Rows(all, asked)))
      passed.set(asked[i]);
    return passed;
  }

 private:
  ExpressionPtr condition_;
  Inputs inputs_;
};

/// Pushes NOT down to the tests. A filter is only ever asked whether it is true, so SQL's unknown needs no value.
class Lowering {
 public:
  /// Unless `isExact`, what is not a test is taken for true.
  Lowering(const Table& table, bool isExact) : table_(table), isExact_(isExact) {}

  Filter lower(const ExpressionPtr& condition, bool isNegated) const {
    const Expression& own = *condition;
    if (own.isConstant()) return !own.isNull() && constantOf<bool>(own) != isNegated ? Filter() : Filter::never();
    if (own.form == Form::And || own.form == Form::Or) {
      std::vector<Filter> parts;
      for (const ExpressionPtr& operand : own.operands) parts.push_back(lower(operand, isNegated));
      return (own.form == Form::Or) != isNegated ? Filter::anyOf(std::move(parts)) : Filter::allOf(std::move(parts));
    }
    if (own.form == Form::Relabel || (own.form == Form::Call && own.name == "not"))
      return lower(own.operands[0], isNegated != (own.form == Form::Call));
    if (isField(own))
      return lower(bindComparison("=", condition, makeConstant(kBoolean, bytesOf(true)), own.place), isNegated);
    if (own.test && isField(*own.operands[0])) return lowerTest(*own.test, *own.operands[0], isNegated);
    if (!isExact_) return {};
    return Filter::of(
        std::make_shared<const ComputedCondition>(table_, isNegated ? bindNot(condition, own.place) : condition));
  }

 private:
  bool isField(const Expression& value) const {
    return value.form == Form::Input && std::cmp_less(value.input.column, table_.columnCount());
  }

  static Filter lowerTest(Test test, const Expression& column, bool isNegated) {
    const Field* field = column.type.stored.field;
    const bool testsNull = test.form == Test::Form::Null;
    // A group without leaves is always shown as null.
    if (testsNull && field->leafCount == 0) return isNegated ? Filter::never() : Filter();
    test.field = {static_cast<int>(column.input.column), field, testsNull && field->shape != Shape::Value};
    if (test.form != Test::Form::Keys)
      test.negated = isNegated;
    else if (isNegated)
      test.keys = test.keys.complement();
    return Filter::of(std::move(test));
  }

  const Table& table_;
  bool isExact_;
};

}  // namespace

Filter parseFilter(const Table& table, Bytes text) {
  const std::optional<Syntax> condition = parseCondition(text);
  if (!condition) return {};
  const Scope scope(table);
  return Lowering(table, true).lower(asCondition(Binder(scope, "").bindPlain(*condition, "a filter")), false);
}

Filter impliedFilter(const Table& table, const ExpressionPtr& condition) {
  return Lowering(table, false).lower(condition, false);
}

}  // namespace floorplan::sql
