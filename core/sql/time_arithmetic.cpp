#include "sql/time_arithmetic.h"

#include "sql/arithmetic.h"
#include "sql/cast.h"
#include "sql/number_parse.h"
#include "sql/time_parts.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

bool isInterval(const Type& type) { return type.id == Id::Duration || type.id == Id::Months; }

/// Computes with the integers that hold two times, and fails unless the result is one of `type`.
ExpressionPtr onTicks(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, const Type& type,
                      Place place) {
  const auto apply = [type, sign = symbol[0], bounds = Bounds<int64_t>(type)](int64_t a, int64_t b) {
    int64_t result = 0;
    const bool overflows = sign == '+'   ? __builtin_add_overflow(a, b, &result)
                           : sign == '-' ? __builtin_sub_overflow(a, b, &result)
                                         : __builtin_mul_overflow(a, b, &result);
    if (overflows || !bounds.contains(result)) failOverflow(type);
    return result;
  };
  return makeCall(symbol, type, place, {left, right}, rowwise(apply));
}

ExpressionPtr inMicros(const ExpressionPtr& value) {
  return cast(value, value->type.isMoment() ? Type::timestamp(value->type.isUtc) : Type{value->type.id});
}

ExpressionPtr parseInterval(Bytes text, Place place) {
  ExpressionPtr total;
  const auto takeWord = [&] {
    const Bytes word = text.substr(0, text.find(' '));
    text = trimmed(text.substr(word.size()));
    return word;
  };
  for (text = trimmed(text); !total || !text.empty();) {
    const Bytes amount = takeWord();
    const ExpressionPtr number =
        bindLiteral({.form = Syntax::Form::String, .text = std::string(amount), .place = place});
    if (!amount.contains(':') && (text.empty() || amount.contains('.')))
      failAt(place, "Expected whole numbers and their units, as in INTERVAL '1 day 12 hours'.");
    const ExpressionPtr part = amount.contains(':') ? cast(number, kDuration) : bindInterval(number, takeWord(), place);
    if (total && total->type != part->type) refuse(place, "One interval of both months and days");
    total = total ? onTicks("+", total, part, part->type, place) : part;
  }
  return total;
}

ExpressionPtr shifted(Bytes symbol, const ExpressionPtr& moment, const ExpressionPtr& interval, Place place) {
  const ExpressionPtr start = inMicros(moment);
  if (interval->type.id == Id::Duration) return onTicks(symbol, start, inMicros(interval), start->type, place);
  return makeCall("add months", start->type, place, {start, symbol == "-" ? bindNegation(interval, place) : interval},
                  rowwise([](int64_t micros, int64_t months) { return plusMonths(micros, months); }));
}

}  // namespace

ExpressionPtr bindInterval(const ExpressionPtr& amount, Bytes unit, Place place) {
  if (unit.empty()) return parseInterval(constantOf<Bytes>(*amount), place);
  const std::optional<TimePart> part = timePartNamed(unit);
  if (!part || *part > TimePart::Microsecond)
    failAt(place, message("Expected a unit from YEAR to MICROSECOND, found ", unit, "."));
  if (amount->type.id != Id::Integer && amount->type.id != Id::Text && amount->type.id != Id::Null)
    failAt(amount->place, message("Expected a whole number of ", unit, ", found ", amount->type.name(), "."));
  const bool hasMonths = monthsIn(*part) > 0;
  const ExpressionPtr size = makeConstant(kBigint, bytesOf(hasMonths ? monthsIn(*part) : microsIn(*part)));
  return onTicks("*", cast(amount, kBigint), size, {hasMonths ? Id::Months : Id::Duration}, place);
}

ExpressionPtr bindTimeArithmetic(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place) {
  const Type& a = left->type;
  const Type& b = right->type;
  if (a.id == Id::Null || b.id == Id::Null) return makeConstant({}, std::nullopt, place);
  const bool isReversed =
      symbol == "+" ? b.isMoment() && !a.isMoment() : symbol == "*" && a.id == Id::Integer && isInterval(b);
  if (isReversed) return bindTimeArithmetic(symbol, right, left, place);
  if (symbol == "*" && isInterval(a) && b.id == Id::Integer)
    return onTicks(symbol, inMicros(left), cast(right, kBigint), {a.id}, place);
  if (symbol != "+" && symbol != "-") return nullptr;
  if (a.isMoment() && isInterval(b)) return shifted(symbol, left, right, place);
  if (a.id == Id::Date && b.id == Id::Integer)
    return onTicks(symbol, cast(left, kDate), cast(right, kBigint), kDate, place);
  if (isInterval(a) && a.id == b.id) return onTicks(symbol, inMicros(left), inMicros(right), {a.id}, place);
  if (symbol != "-" || !a.isMoment() || !b.isMoment()) return nullptr;
  if (a.id == Id::Date && b.id == Id::Date)
    return onTicks(symbol, cast(left, kDate), cast(right, kDate), kBigint, place);
  return onTicks(symbol, inMicros(left), inMicros(right), kDuration, place);
}

}  // namespace floorplan::sql
