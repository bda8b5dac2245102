#include "sql/cast.h"

#include "base/calendar.h"
#include "base/text.h"
#include "column/time_parse.h"
#include "sql/json_path.h"
#include "sql/number_parse.h"
#include "sql/storage.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

// Each of these kernels gives null for a value that does not convert.

template <class To>
std::optional<To> within(const Bounds<Int128>& bounds, std::optional<Int128> value) {
  return value && bounds.contains(*value) ? std::optional(static_cast<To>(*value)) : std::nullopt;
}

template <class From, class To>
Kernel rescaling(const Type& from, const Type& to) {
  using Wider = std::conditional_t<sizeof(From) == sizeof(To), To, Int128>;
  const auto factor = static_cast<Wider>(powerOfTen(std::abs(to.scale - from.scale)));
  const bool grows = to.scale >= from.scale;
  // Bounds on the operand spare a product that is checked for overflow.
  Bounds<Wider> bounds(to);
  if (grows) {
    bounds.least /= factor;
    bounds.greatest /= factor;
  }
  return rowwise([=](From value) -> std::optional<To> {
    const Wider number = grows ? value : divideRounding<Wider>(value, factor);
    if (!bounds.contains(number)) return std::nullopt;
    return static_cast<To>(grows ? number * factor : number);
  });
}

template <class From>
Kernel exactToReal(const Type& from, const Type& to) {
  const auto power = static_cast<From>(powerOfTen(from.scale));
  const auto convert = [power, divisor = static_cast<double>(power)]<class Real>(From value, Real) -> double {
    constexpr From kExact = From{1} << std::numeric_limits<Real>::digits;
    if (value <= kExact && value >= -kExact)
      return static_cast<Real>(static_cast<int64_t>(value)) / static_cast<Real>(divisor);
    const From whole = value / power;
    return static_cast<Real>(whole) + (static_cast<Real>(value % power) / static_cast<Real>(divisor));
  };
  if (to.id == Id::Float) return rowwise([=](From value) { return convert(value, float{}); });
  return rowwise([=](From value) { return convert(value, double{}); });
}

/// As in DuckDB, halves go to the even integer, but away from zero for a decimal.
template <class To>
Kernel realToExact(const Type& to) {
  const auto factor = static_cast<double>(powerOfTen(to.scale));
  return rowwise(
      [factor, bounds = Bounds<To>(to), isDecimal = to.id == Id::Decimal](double value) -> std::optional<To> {
        constexpr auto kLimit = static_cast<double>(To{1} << ((8 * sizeof(To)) - 2)) * 2;
        const double whole = isDecimal ? std::round(value * factor) : std::nearbyint(value);
        if (!(whole >= -kLimit && whole < kLimit) || !bounds.contains(static_cast<To>(whole))) return std::nullopt;
        return static_cast<To>(whole);
      });
}

Kernel betweenNumbers(const Type& from, const Type& to) {
  if (from.isReal() && to.isReal()) {
    return rowwise([](double value) {
      const double narrow = static_cast<float>(value);
      return std::isinf(narrow) && !std::isinf(value) ? std::nullopt : std::optional(narrow);
    });
  }
  if (from.isReal()) return withInteger(to, [&]<class To>(To) { return realToExact<To>(to); });
  return withInteger(from, [&]<class From>(From) {
    if (to.isReal()) return exactToReal<From>(from, to);
    return withInteger(to, [&]<class To>(To) { return rescaling<From, To>(from, to); });
  });
}

/// Nanoseconds in each of a time's ticks.
int64_t tickOf(const Type& type) { return type.id == Id::Date ? kMicrosPerDay * 1000 : type.inNanos ? 1 : 1000; }

Kernel betweenTimes(const Type& from, const Type& to) {
  const int64_t fromTick = tickOf(from);
  const int64_t toTick = tickOf(to);
  if (to.id == Id::Time && from.id == Id::Timestamp) {
    return rowwise(
        [=](int64_t ticks) { return FloorDivision(ticks, tickOf(kDate) / fromTick).remainder * fromTick / toTick; });
  }
  if (from.id != to.id && !(from.isMoment() && to.isMoment())) return nullptr;
  // The commonest of these casts divides by a constant, which is far quicker.
  if (to.id == Id::Date && !from.inNanos) {
    return rowwise(
        [](int64_t micros) { return micros < 0 ? ((micros + 1) / kMicrosPerDay) - 1 : micros / kMicrosPerDay; });
  }
  if (toTick > fromTick)
    return rowwise([step = toTick / fromTick](int64_t ticks) { return FloorDivision(ticks, step).quotient; });
  return rowwise([factor = fromTick / toTick, most = INT64_MAX / (fromTick / toTick)](int64_t ticks) {
    return ticks > most || ticks < -most ? std::nullopt : std::optional(ticks * factor);
  });
}

std::optional<Int128> parseTicks(Bytes text, const Type& to) {
  const int64_t tick = tickOf(to);
  if (!to.isMoment()) {
    const std::optional<Int128> nanos = parseTimeOfDay(text);
    if (!nanos || (to.id == Id::Time && (*nanos < 0 || *nanos > tickOf(kDate)))) return std::nullopt;
    return *nanos / tick;
  }
  const std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  if (to.id == Id::Date) return moment->days;
  const int64_t offset = heedsOffset(to.isUtc, to.inNanos) ? moment->offsetSeconds : 0;
  return ((static_cast<Int128>(moment->days) * kSecondsPerDay - offset) * (1'000'000'000 / tick)) +
         (moment->nanosOfDay / tick);
}

Kernel fromText(const Type& to) {
  if (to.id == Id::Boolean) return rowwise([](Bytes text) { return parseBoolean(trimmed(text)); });
  if (to.isReal())
    return rowwise([isSingle = to.id == Id::Float](Bytes text) { return parseReal(trimmed(text), isSingle); });
  if (to.storage() == Storage::Text || to.id == Id::Months) return nullptr;
  return withInteger(to, [&]<class To>(To) {
    return rowwise([to, bounds = Bounds<Int128>(to)](Bytes text) {
      if (!to.isExact()) return within<To>(bounds, parseTicks(trimmed(text), to));
      const std::optional<Number> number = Number::parse(trimmed(text));
      return within<To>(bounds, number ? number->scaled(to.scale) : std::nullopt);
    });
  });
}

/// Null where there is no such cast.
Kernel converting(const Type& from, const Type& to) {
  if (from.id == Id::Other || to.id == Id::Other) return nullptr;
  if (from.id == Id::Text) return fromText(to);
  if (from.isNumber() && to.id == Id::Boolean)
    return withNumber(from, []<class T>(T) { return rowwise([](T value) { return value != 0; }); });
  return from.isNumber() && to.isNumber()             ? betweenNumbers(from, to)
         : !from.isNumber() && from.id != Id::Boolean ? betweenTimes(from, to)
                                                      : nullptr;
}

Kernel failingForNulls(const Kernel& convert, const Type& from, const Type& to) {
  return [=](const Batch& operands) {
    NewVector result = convert(operands);
    const Vector& values = *operands.vectors[0];
    for (size_t row = 0; row < result->nulls.size(); ++row) {
      if (result->nulls[row] == 0 || values.isNull(row)) continue;
      const std::string text(cutAtCharacter(textOf(from, values, row), 60));
      fail(Cause::BadQuery, "The value ", from.id == Id::Text ? quoted(text, '\'') : text, " does not convert to ",
           to.name(), ". TRY_CAST gives null for such values.");
    }
    return result;
  };
}

/// Whether every value of one type is a value of the other, held in the same way.
bool holdsAsItIs(const Type& from, const Type& to) {
  if (from.isReal()) return to.id == Id::Double;
  if (from.id == Id::Timestamp) return to.id == Id::Timestamp && from.inNanos == to.inNanos;
  return from.isExact() && to.isExact() && from.storage() == to.storage() && from.scale == to.scale &&
         from.least() >= to.least() && from.greatest() <= to.greatest();
}

/// As in DuckDB, a number is an integer, or a decimal of as many digits as were typed, or else a double.
ExpressionPtr bindNumber(const Syntax& literal) {
  const std::optional<Number> number = Number::parse(literal.text);
  if (!number) failAt(literal.place, message("Expected a number, found ", cutAtCharacter(literal.text, 60), "."));
  const bool hasPoint = literal.text.contains('.');
  const bool isReal =
      literal.text.find_first_of("eE") != Bytes::npos || (hasPoint && number->digits.size() > kWideDigits);
  const std::optional<Int128> value = isReal ? std::nullopt : number->scaled(-number->exponent);
  if (!value) return makeConstant(kDouble, bytesOf(*parseReal(literal.text, false)), literal.place);
  const auto fits = [&](const Type& type) { return *value >= -type.greatest() && *value <= type.greatest(); };
  const Type type = hasPoint         ? Type::decimal(static_cast<int>(number->digits.size()), -number->exponent)
                    : fits(kInteger) ? kInteger
                    : Bounds<Int128>(kBigint).contains(*value) ? kBigint
                                                               : kHugeint;
  return makeConstant(type, bytesOf(*value).substr(0, type.width()), literal.place);
}

}  // namespace

ExpressionPtr cast(const ExpressionPtr& value, const Type& to, Place place, bool isTry) {
  if (value->type.id == Id::Null) return makeConstant(to, std::nullopt, place);
  const bool isJson = value->type.id == Id::Variant;
  if (to.id == Id::Text && value->type.id != Id::Text && !isJson) return spelled(value);
  const ExpressionPtr operand = loaded(value);
  const Type& from = operand->type;
  if (from == to) return operand->literal ? relabelled(operand, to) : operand;
  if (holdsAsItIs(from, to)) return relabelled(operand, to);
  if (isJson) return cast(unquoted(operand), to, place, isTry);
  if (from.id == Id::Boolean && to.isNumber()) {
    const Kernel counting = rowwise([](bool flag) -> int64_t { return flag ? 1 : 0; });
    return cast(makeCall("cast", Type::integer(8, true), place, {operand}, counting), to, place, isTry);
  }
  const Kernel kernel = converting(from, to);
  if (!kernel) failAt(place, message("There is no cast from ", from.name(), " to ", to.name(), "."));
  ExpressionPtr result =
      makeCall(isTry ? "try_cast" : "cast", to, place, {operand}, isTry ? kernel : failingForNulls(kernel, from, to));
  if (operand->literal == Syntax::Form::String && !result->isConstant())
    failAt(value->place, message("Expected ", to.name(), ", found ",
                                 quoted(cutAtCharacter(constantOf<Bytes>(*operand), 60), '\''), "."));
  return result;
}

Type typeBeside(const Expression& value, const Type& other) {
  if (value.literal == Syntax::Form::String && other.id != Id::Null && other.id != Id::Variant) return other.loaded();
  if (value.literal != Syntax::Form::Number || value.type.id != Id::Integer || other.id != Id::Integer)
    return value.type.loaded();
  const Int128 number = withInteger(value.type, [&]<class T>(T) -> Int128 { return constantOf<T>(value); });
  return Bounds<Int128>(other).contains(number) ? other.loaded() : value.type;
}

Type unify(std::span<ExpressionPtr> values) {
  Type common;
  // Literals come last, so that they can take the type of the rest.
  using enum Syntax::Form;
  for (const auto literal : std::array<std::optional<Syntax::Form>, 3>{std::nullopt, Number, String}) {
    for (const ExpressionPtr& value : values) {
      if (value->literal != literal) continue;
      const std::optional<Type> both = commonType(common, typeBeside(*value, common));
      if (!both) {
        const bool isText = common.id == Id::Text || value->type.id == Id::Text;
        const Type& other = common.id == Id::Text ? value->type : common;
        failAt(value->place,
               message(common.name(), " and ", value->type.name(), " do not go together. Cast ",
                       isText && other.id != Id::Other ? "the text, as in CAST(… AS " + other.name() + ")."
                                                       : "one to the other's type."));
      }
      common = *both;
    }
  }
  for (ExpressionPtr& value : values) value = cast(value, common);
  return common;
}

ExpressionPtr bindLiteral(const Syntax& literal) {
  using enum Syntax::Form;
  if (literal.form == Null) return makeConstant({}, std::nullopt, literal.place);
  if (literal.form == Boolean) return makeConstant(kBoolean, bytesOf(literal.text == "true"), literal.place);
  Expression constant =
      *(literal.form == Number ? bindNumber(literal) : makeConstant(kText, literal.text, literal.place));
  constant.literal = literal.form;
  if (!literal.qualifier.empty()) constant = *cast(finish(constant), *typeNamed(literal.qualifier));
  constant.source = std::make_shared<const Syntax>(literal);
  return finish(std::move(constant));
}

}  // namespace floorplan::sql
