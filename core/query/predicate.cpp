#include "query/predicate.h"

#include "base/text.h"
#include "query/duckdb_dialect.h"
#include "query/tokens.h"

namespace floorplan {

/// A whole nested column is compared as its cell text.
TableField Predicate::valueRef() const {
  if (field_.field->shape == Shape::Value || field_.path.empty()) return {field_.column, field_.field};
  failAt(mention_.filter, mention_.start, mention_.end,
         message(field_.field->name, " is nested, so it can only be tested with IS NULL or IS NOT NULL."));
}

bool Predicate::isBoolean() const {
  return field_.field->shape == Shape::Value && comparedType(table_, valueRef()).kind == Kind::Boolean;
}

/// Equality goes by the cell text for a geometry, for text whose stray bytes are shown as escapes, and for a quoted
/// partition value, whose spelling counts: '1.10' is not 1.1.
void Predicate::compareTextIfMeant(std::span<const TypedLiteral> literals) {
  const ValueType& type = comparedType(table_, valueRef());
  const auto isQuoted = [](const TypedLiteral& literal) { return literal.value.form == Literal::Form::String; };
  const auto hasEscape = [](const TypedLiteral& literal) { return literal.value.text.contains("\\x"); };
  comparesText_ = type.kind == Kind::Geometry ||
                  (type.kind == Kind::NumberText && std::ranges::all_of(literals, isQuoted)) ||
                  (type.isText() && type.comparesAsBytes() && std::ranges::any_of(literals, hasEscape));
}

/// The order of such text is not that of the values.
void Predicate::requireOrder() const {
  if (field_.field->shape == Shape::Value && comparedType(table_, valueRef()).kind != Kind::Geometry) return;
  failAt(mention_.filter, mention_.start, mention_.end,
         message(field_.field->name, " has no order. Compare its text with =, IN or LIKE."));
}

std::string Predicate::sqlOperand(bool asText) const {
  if (asText || comparesText_ || field_.field->shape != Shape::Value)
    return duckDbText(table_.column(field_.column), *field_.field, sqlName_);
  return duckDbComparable(comparedType(table_, valueRef()), sqlName_);
}

std::optional<KeyPlace> Predicate::bind(const TypedLiteral& literal) {
  if (literal.value.form == Literal::Form::Null) {
    sql_ += "NULL";
    return std::nullopt;
  }
  const ValueType& type = comparedType(table_, valueRef());
  const auto bound = bindLiteral(comparesText_ ? resolveType(element::string()) : type, literal.value);
  if (!bound) {
    const Bytes typed = cutAtCharacter(mention_.filter.substr(literal.start, literal.end - literal.start), 60);
    failAt(mention_.filter, literal.start, literal.end,
           message(field_.field->name, " is ", type.name, ": expected ", bound.error(), ", found ", typed, "."));
  }
  sql_ += bound->sql;
  return bound->place;
}

Filter Predicate::keyTest(const KeySet& keys, bool negated) const {
  return Filter::of({.field = valueRef(), .comparesText = comparesText_, .keys = negated ? keys.complement() : keys});
}

Filter Predicate::compare(Bytes comparison, const TypedLiteral& literal) {
  if (comparison == "=" || comparison == "!=")
    compareTextIfMeant({&literal, 1});
  else
    requireOrder();
  sql_ += message(sqlOperand(false), " ", comparison, " ");
  const std::optional<KeyPlace> place = bind(literal);
  if (!place) return Filter::never();
  if (comparison == "=" || comparison == "!=")
    return keyTest({place->before, place->after}, negated_ != (comparison == "!="));
  const bool isUpperBound = comparison[0] == '<';
  const bool cutsAfter = comparison == "<=" || comparison == ">";
  return keyTest({"", cutsAfter ? place->after : place->before}, negated_ == isUpperBound);
}

Filter Predicate::isNull(bool isNot) {
  sql_ += sqlName_ + (isNot ? " IS NOT NULL" : " IS NULL");
  const bool negated = negated_ != isNot;
  // A group without leaves is always shown as null.
  if (field_.field->leafCount == 0) return negated ? Filter::never() : Filter();
  return Filter::of({.form = Test::Form::Null,
                     .field = {field_.column, field_.field, field_.field->shape != Shape::Value},
                     .negated = negated});
}

Filter Predicate::isIn(std::span<const TypedLiteral> literals, bool isNot) {
  compareTextIfMeant(literals);
  sql_ += sqlOperand(false) + (isNot ? " NOT IN (" : " IN (");
  std::vector<KeyPlace> places;
  for (const TypedLiteral& literal : literals) {
    if (const std::optional<KeyPlace> place = bind(literal)) places.push_back(*place);
    sql_ += &literal == &literals.back() ? ")" : ", ";
  }
  // No value is known to differ from NULL.
  const bool negated = negated_ != isNot;
  return negated && places.size() < literals.size() ? Filter::never()
                                                    : keyTest(KeySet::unionOf(std::move(places)), negated);
}

Filter Predicate::isBetween(const TypedLiteral& low, const TypedLiteral& high, bool isNot) {
  requireOrder();
  sql_ += sqlOperand(false) + (isNot ? " NOT BETWEEN " : " BETWEEN ");
  const std::optional<KeyPlace> from = bind(low);
  sql_ += " AND ";
  const std::optional<KeyPlace> to = bind(high);
  const bool negated = negated_ != isNot;
  if (!negated && (!from || !to)) return Filter::never();
  // Under NOT, a value beyond the one bound that is not NULL is still known to be outside.
  return keyTest({from ? from->before : "", to ? to->after : std::nullopt}, negated);
}

Filter Predicate::isLike(const TypedLiteral& pattern, const std::optional<TypedLiteral>& escape, bool ignoresCase,
                         bool isNot) {
  sql_ += message(sqlOperand(true), isNot ? " NOT" : "", ignoresCase ? " ILIKE " : " LIKE ");
  const bool isNull = pattern.value.form == Literal::Form::Null;
  if (!isNull && pattern.value.form != Literal::Form::String)
    failAt(mention_.filter, pattern.start, pattern.end, "Expected a pattern in single quotes, like '%text%'.");
  sql_ += isNull ? "NULL" : quoted(pattern.value.text, '\'');
  if (escape && (escape->value.form != Literal::Form::String || escape->value.text.size() != 1))
    failAt(mention_.filter, escape->start, escape->end, "Expected one ASCII character in single quotes, like '\\'.");
  if (escape) sql_ += " ESCAPE " + quoted(escape->value.text, '\'');
  if (isNull) return Filter::never();
  std::optional<Pattern> parsed =
      Pattern::like(pattern.value.text, ignoresCase, escape ? std::optional(escape->value.text[0]) : std::nullopt);
  if (!parsed) failAt(mention_.filter, pattern.start, pattern.end, "A pattern cannot end with its escape character.");
  return Filter::of({.form = Test::Form::Pattern,
                     .field = valueRef(),
                     .negated = negated_ != isNot,
                     .pattern = std::move(parsed),
                     .matchesShownText = pattern.value.text.contains('\\')});
}

}  // namespace floorplan
