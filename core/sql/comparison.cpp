#include "sql/comparison.h"

#include "sql/cast.h"
#include "sql/predicate.h"
#include "sql/storage.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

template <class T>
Kernel comparing(Bytes symbol) {
  if (symbol == "=" || symbol == "!=")
    return rowwise([wanted = symbol == "="](T a, T b) { return isEqual(a, b) == wanted; });
  const bool isStrict = symbol.size() == 1;
  return rowwise([isStrict, isSwapped = (symbol[0] == '>') == isStrict](T a, T b) {
    return (isSwapped ? isLess(b, a) : isLess(a, b)) == isStrict;
  });
}

std::string mirrored(Bytes symbol) {
  std::string other(symbol);
  if (other[0] == '<' || other[0] == '>') other[0] = other[0] == '<' ? '>' : '<';
  return other;
}

std::optional<char> escapeOf(const ExpressionPtr& escape) {
  if (!escape) return std::nullopt;
  if (escape->literal != Syntax::Form::String || constantOf<Bytes>(*escape).size() != 1)
    failAt(escape->place, "Expected one ASCII character in single quotes, like '\\'.");
  return constantOf<Bytes>(*escape)[0];
}

Pattern parsePattern(Bytes text, bool ignoresCase, std::optional<char> escape, Place place) {
  std::optional<Pattern> pattern = Pattern::like(text, ignoresCase, escape);
  if (!pattern) failAt(place, "A pattern cannot end with its escape character.");
  return std::move(*pattern);
}

}  // namespace

ExpressionPtr bindComparison(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place) {
  if (left->isNull() || right->isNull()) return makeConstant(kBoolean, std::nullopt, place);
  if (left->isConstant() && !right->isConstant()) return bindComparison(mirrored(symbol), right, left, place);
  if (ExpressionPtr test = testComparison(symbol, left, right, place)) return test;
  Expressions operands{left, right};
  if (unify(operands).isStored()) operands = {orderKey(left), orderKey(right)};
  Kernel kernel = withStorage(operands[0]->type, [&]<class T>(T) { return comparing<T>(symbol); });
  return makeCall(symbol, kBoolean, place, std::move(operands), std::move(kernel));
}

ExpressionPtr bindIn(const ExpressionPtr& value, const Expressions& list, Place place) {
  Expressions known;
  std::ranges::copy_if(list, std::back_inserter(known), [](const ExpressionPtr& item) { return !item->isNull(); });
  Expressions alternatives;
  if (ExpressionPtr test = testMembership(value, known, place)) {
    alternatives.push_back(std::move(test));
  } else {
    for (const ExpressionPtr& item : known) alternatives.push_back(bindComparison("=", value, item, place));
  }
  if (known.size() < list.size()) alternatives.push_back(makeConstant(kBoolean, std::nullopt, place));
  return bindLogic(Form::Or, std::move(alternatives), place);
}

ExpressionPtr bindLike(const ExpressionPtr& text, const ExpressionPtr& pattern, const ExpressionPtr& escape,
                       bool ignoresCase, Place place) {
  const std::optional<char> escapeCharacter = escapeOf(escape);
  if (commonType(pattern->type, kText) != kText)
    failAt(pattern->place, "Expected a pattern in single quotes, like '%text%'.");
  const ExpressionPtr patterns = cast(pattern, kText);
  if (patterns->isNull()) return makeConstant(kBoolean, std::nullopt, place);
  const std::string name = message(ignoresCase ? "ilike " : "like ", std::string(1, escapeCharacter.value_or('\0')));
  if (!patterns->isConstant()) {
    return makeCall(name, kBoolean, place, {cast(text, kText), patterns}, rowwise([=](Bytes value, Bytes own) {
                      return parsePattern(own, ignoresCase, escapeCharacter, place).matches(value);
                    }));
  }
  const Bytes typed = constantOf<Bytes>(*patterns);
  Pattern parsed = parsePattern(typed, ignoresCase, escapeCharacter, pattern->place);
  if (text->type.isStored())
    return testPattern(text, std::move(parsed), message(name, typed), typed.contains('\\'), place);
  return makeCall(name, kBoolean, place, {cast(text, kText), patterns},
                  rowwise([parsed](Bytes value) { return parsed.matches(value); }));
}

ExpressionPtr bindIsNull(const ExpressionPtr& value, Place place) {
  const auto test = [](const Batch& operands) {
    NewVector result = newVector(1, operands.size);
    std::ranges::copy(operands.vectors[0]->nulls, result->storage.begin());
    return result;
  };
  return finish({.type = kBoolean,
                 .place = place,
                 .name = "is null",
                 .operands = {value},
                 .kernel = test,
                 .takesNulls = true,
                 .readsShapeOnly = true,
                 .test = std::make_shared<const Test>(Test::Form::Null)});
}

ExpressionPtr bindIsDistinct(const ExpressionPtr& left, const ExpressionPtr& right, Place place) {
  const ExpressionPtr byNulls = bindComparison("!=", bindIsNull(left, place), bindIsNull(right, place), place);
  return finish({.form = Form::Coalesce,
                 .type = kBoolean,
                 .place = place,
                 .operands = {bindComparison("!=", left, right, place), byNulls}});
}

ExpressionPtr asCondition(const ExpressionPtr& value) {
  if (commonType(value->type, kBoolean)) return cast(value, kBoolean);
  failAt(value->place, message("Expected a condition, found a value of type ", value->type.name(),
                               ". Add a comparison, IN, BETWEEN, LIKE or IS NULL."));
}

ExpressionPtr bindNot(const ExpressionPtr& condition, Place place) {
  return makeCall("not", kBoolean, place, {asCondition(condition)}, rowwise([](bool holds) { return !holds; }));
}

ExpressionPtr bindLogic(Form form, Expressions conditions, Place place) {
  for (ExpressionPtr& condition : conditions) condition = asCondition(condition);
  if (conditions.size() == 1) return conditions[0];
  return finish({.form = form, .type = kBoolean, .place = place, .operands = std::move(conditions)});
}

}  // namespace floorplan::sql
