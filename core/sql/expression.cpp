#include "sql/expression.h"

#include "sql/evaluate.h"
#include "vector/reshape.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

constexpr int64_t kMostParts = 1 << 20;
constexpr int kMostLevels = 1'200;

/// No rows of a field.
VectorPtr emptyVector(FieldType type) {
  if (type.isFlat()) return newVector(type.value().width, 0);
  const bool hasItems = type.shape() == Shape::List || type.shape() == Shape::Map;
  auto vector = std::make_shared<Vector>(Vector{.form = hasItems ? Vector::Form::List : Vector::Form::Struct});
  if (hasItems) vector->offsets.push(0);
  for (size_t i = 0; i < type.field->children.size(); ++i) vector->children.push_back(emptyVector(type.child(i)));
  return vector;
}

/// A failure waits until a row needs the value, as it must in a CASE.
ExpressionPtr foldedToConstant(ExpressionPtr expression) {
  Result<VectorPtr> value = attempt([&] { return flatten(evaluate(*expression, Rows(1))); });
  if (!value) return expression;
  return finish({.form = Form::Constant, .type = expression->type, .place = expression->place, .value = *value});
}

}  // namespace

ExpressionPtr finish(Expression expression) {
  expression.size = expression.height = 1;
  for (const ExpressionPtr& operand : expression.operands) {
    expression.size += operand->size;
    expression.height = std::max(expression.height, operand->height + 1);
  }
  if (expression.size > kMostParts || expression.height > kMostLevels)
    failAt(expression.place, "With its aliases and subqueries written out, this is larger than the limit.");
  const bool isFoldable = expression.form >= Form::Call && expression.form < Form::Aggregate &&
                          std::ranges::all_of(expression.operands, &Expression::isConstant);
  auto finished = std::make_shared<const Expression>(std::move(expression));
  return isFoldable ? foldedToConstant(finished) : finished;
}

ExpressionPtr makeCall(Bytes name, const Type& type, Place place, Expressions operands, Kernel kernel) {
  return finish({.type = type,
                 .place = place,
                 .name = std::string(name),
                 .operands = std::move(operands),
                 .kernel = std::move(kernel)});
}

ExpressionPtr relabelled(const ExpressionPtr& value, const Type& type) {
  return finish({.form = Form::Relabel, .type = type, .place = value->place, .operands = {value}});
}

ExpressionPtr makeInput(Input input, const Type& type, Place place, Bytes name) {
  return finish(
      {.form = Form::Input, .type = type, .place = place, .name = std::string(name), .input = std::move(input)});
}

ExpressionPtr makeConstant(const Type& type, std::optional<Bytes> value, Place place) {
  const VectorPtr vector = !value && type.isStored() ? take(emptyVector(type.stored), std::array{kNoRow})
                                                     : flatten(constantVector(type.width(), value, 1));
  return finish({.form = Form::Constant, .type = type, .place = place, .value = vector});
}

bool isSame(const Expression& a, const Expression& b) {
  if (&a == &b) return true;
  if (a.form != b.form || a.size != b.size || a.type != b.type) return false;
  if (a.form == Form::Input) return a.input == b.input;
  if (a.isConstant())
    return a.isNull() || b.isNull() ? a.isNull() == b.isNull() : a.value->value(0) == b.value->value(0);
  const auto isSamePart = [](const ExpressionPtr& x, const ExpressionPtr& y) { return isSame(*x, *y); };
  return a.name == b.name && a.isDistinct == b.isDistinct && std::ranges::equal(a.operands, b.operands, isSamePart);
}

const Expression* findPart(const Expression& expression, Form form) {
  if (expression.form == form) return &expression;
  for (const ExpressionPtr& operand : expression.operands) {
    if (const Expression* found = findPart(*operand, form)) return found;
  }
  return nullptr;
}

ExpressionPtr replaceParts(const ExpressionPtr& expression,
                           const std::function<ExpressionPtr(const ExpressionPtr&)>& replacement) {
  if (ExpressionPtr replaced = replacement(expression)) return replaced;
  if (expression->operands.empty()) return expression;
  Expression copy = *expression;
  for (ExpressionPtr& operand : copy.operands) operand = replaceParts(operand, replacement);
  return finish(std::move(copy));
}

}  // namespace floorplan::sql
