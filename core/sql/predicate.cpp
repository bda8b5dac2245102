#include "sql/predicate.h"

#include "base/text.h"
#include "query/value_test.h"
#include "sql/literal.h"
#include "sql/storage.h"
#include "syntax/printer.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

/// A constant as a literal that means the same beside a value of `type`, where there is one.
std::optional<Syntax> literalOf(const Expression& constant, const Type& type) {
  const Type& own = constant.type;
  if (!constant.isConstant()) return std::nullopt;
  if (constant.source) {
    // A number with an exponent is a double, and so is an integer beside it. Past 2^53 that rounds the integer.
    const bool rounds = type.isExact() && own.id == Id::Double && !(std::abs(constantOf<double>(constant)) < 0x1p53);
    return rounds ? std::nullopt : std::optional(*constant.source);
  }
  const bool isNumber = own.isExact() && type.isNumber();
  const bool isMoment = own.isMoment() && type.isMoment();
  const bool isAlike = own.id == type.id && own.id != Id::Other && own.id != Id::Variant;
  if (!isNumber && !isMoment && !isAlike) return std::nullopt;
  return Syntax{.form = isNumber ? Syntax::Form::Number : Syntax::Form::String,
                .text = own.id == Id::Text ? std::string(constantOf<Bytes>(constant)) : textOf(own, *constant.value, 0),
                .qualifier = !isMoment            ? ""
                             : own.id == Id::Date ? "date"
                                                  : "timestamp",
                .place = constant.place};
}

Bytes subjectOf(const Expression& value) { return value.form == Expression::Form::Input ? Bytes(value.name) : "This"; }

KeyPlace placeOf(const Syntax& literal, const Expression& value, bool asText) {
  const ValueType& type = comparedType(value.type.stored);
  const auto placed = placeLiteral(asText ? resolveType(element::string()) : type, literal);
  if (placed) return placed->place;
  failAt(literal.place, message(subjectOf(value), " is ", type.name, ": expected ", placed.error(), ", found ",
                                cutAtCharacter(print(literal), 60), "."));
}

ExpressionPtr testing(const ExpressionPtr& value, Test test, std::string name, Place place) {
  const auto shared = std::make_shared<const Test>(std::move(test));
  const auto kernel = [shared, type = value->type.stored](const Batch& operands) {
    NewVector result = newResult(1, operands);
    const RowMask passed = ValueTest(*shared, type, false).run(*operands.vectors[0], RowMask(operands.size, true));
    passed.forEach([&](size_t row) { result->storage[row] = 1; });
    return result;
  };
  return finish({.type = kBoolean,
                 .place = place,
                 .name = std::move(name),
                 .operands = {value},
                 .kernel = kernel,
                 .test = shared});
}

KeySet keysWhere(Bytes symbol, const KeyPlace& place) {
  if (symbol == "=") return {place.before, place.after};
  if (symbol == "!=") return keysWhere("=", place).complement();
  const KeySet below("", symbol == "<=" || symbol == ">" ? place.after : place.before);
  return symbol[0] == '<' ? below : below.complement();
}

}  // namespace

ExpressionPtr testComparison(Bytes symbol, const ExpressionPtr& value, const ExpressionPtr& constant, Place place) {
  const std::optional<Syntax> literal = value->type.isStored() ? literalOf(*constant, value->type) : std::nullopt;
  if (!literal) return nullptr;
  const FieldType field = value->type.stored;
  const bool isEquality = symbol == "=" || symbol == "!=";
  if (field.shape() == Shape::Variant && (!isEquality || literal->form != Syntax::Form::String)) return nullptr;
  if (!isEquality && (!field.isFlat() || field.value().kind == Kind::Geometry))
    failAt(value->place, message(subjectOf(*value), " has no order. Compare its text with =, IN or LIKE."));
  const bool asText = isEquality && comparesText(comparedType(field), {&*literal, 1});
  return testing(value, {.comparesText = asText, .keys = keysWhere(symbol, placeOf(*literal, *value, asText))},
                 message(symbol, print(*literal)), place);
}

ExpressionPtr testMembership(const ExpressionPtr& value, const Expressions& constants, Place place) {
  if (!value->type.isStored() || constants.empty()) return nullptr;
  std::vector<Syntax> literals;
  for (const ExpressionPtr& constant : constants) {
    std::optional<Syntax> literal = literalOf(*constant, value->type);
    if (!literal) return nullptr;
    literals.push_back(std::move(*literal));
  }
  const bool asText = comparesText(comparedType(value->type.stored), literals);
  std::vector<KeyPlace> places;
  std::string name = "in";
  for (const Syntax& literal : literals) {
    places.push_back(placeOf(literal, *value, asText));
    name += " " + print(literal);
  }
  return testing(value, {.comparesText = asText, .keys = KeySet::unionOf(std::move(places))}, std::move(name), place);
}

ExpressionPtr testPattern(const ExpressionPtr& value, Pattern pattern, const std::string& name, bool matchesShownText,
                          Place place) {
  return testing(value,
                 {.form = Test::Form::Pattern, .pattern = std::move(pattern), .matchesShownText = matchesShownText},
                 name, place);
}

bool comparesText(const ValueType& type, std::span<const Syntax> literals) {
  const auto isQuoted = [](const Syntax& literal) { return literal.form == Syntax::Form::String; };
  const auto hasEscape = [](const Syntax& literal) { return literal.text.contains("\\x"); };
  return type.kind == Kind::Geometry || (type.kind == Kind::NumberText && std::ranges::all_of(literals, isQuoted)) ||
         (type.isText() && type.comparesAsBytes() && std::ranges::any_of(literals, hasEscape));
}

}  // namespace floorplan::sql
