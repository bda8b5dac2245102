#include "sql/arithmetic.h"

#include "sql/cast.h"
#include "sql/time_arithmetic.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

template <class T>
Kernel exactKernel(Bytes symbol, const Type& type) {
  const auto checked = [type, bounds = Bounds<T>(type)](bool overflows, const T& result) {
    if (overflows || !bounds.contains(result)) failOverflow(type);
    return result;
  };
  const auto lifted = [&](auto operation) {
    return rowwise([=](T a, T b) {
      T result = 0;
      return checked(operation(a, b, &result), result);
    });
  };
  if (symbol == "+") return lifted([](T a, T b, T* sum) { return __builtin_add_overflow(a, b, sum); });
  if (symbol == "-") return lifted([](T a, T b, T* rest) { return __builtin_sub_overflow(a, b, rest); });
  if (symbol == "*") {
    return lifted([](T a, T b, T* product) {
      // The checked product is a call, which two small factors can do without.
      if (a != static_cast<int32_t>(a) || b != static_cast<int32_t>(b)) return __builtin_mul_overflow(a, b, product);
      *product = static_cast<int64_t>(a) * static_cast<int64_t>(b);
      return false;
    });
  }
  return rowwise([=, isRemainder = symbol == "%"](T a, T b) -> std::optional<T> {
    if (b == 0) return std::nullopt;
    if (b != -1) return isRemainder ? a % b : a / b;
    T negated = 0;
    return isRemainder ? 0 : checked(__builtin_sub_overflow(T{0}, a, &negated), negated);
  });
}

Kernel realKernel(Bytes symbol, const Type& type) {
  // A double has so many more digits than a float that rounding twice does no harm.
  const auto rounded = [isSingle = type.id == Id::Float](double value) -> double {
    return isSingle ? static_cast<float>(value) : value;
  };
  if (symbol == "+") return rowwise([=](double a, double b) { return rounded(a + b); });
  if (symbol == "-") return rowwise([=](double a, double b) { return rounded(a - b); });
  if (symbol == "*") return rowwise([=](double a, double b) { return rounded(a * b); });
  if (symbol == "/") return rowwise([=](double a, double b) { return rounded(a / b); });
  if (symbol == "%") return rowwise([](double a, double b) { return std::fmod(a, b); });
  return rowwise([=](double a, double b) { return b == 0 ? std::nullopt : std::optional(rounded(a / b)); });
}

/// A result stays in 64 bits where its operands are, and is then checked for overflow.
Type decimalResult(int precision, int scale, int operandPrecision) {
  const bool staysNarrow = operandPrecision <= kNarrowDigits && scale < kNarrowDigits;
  return Type::decimal(std::min(precision, staysNarrow ? kNarrowDigits : kWideDigits), scale);
}

Type resultType(Bytes symbol, const Type& a, const Type& b, Place place) {
  const Type common = *commonType(a, b);
  if (common.isReal()) return common;
  if (symbol == "/" || (symbol == "//" && common.id == Id::Decimal)) return kDouble;
  if (common.id == Id::Integer) return common == a || common == b || common.bits > 64 ? common : kBigint;
  if (symbol == "%") return std::max(a.wholeDigits(), b.wholeDigits()) + common.scale > kWideDigits ? kDouble : common;
  const int first = a.wholeDigits() + a.scale;
  const int second = b.wholeDigits() + b.scale;
  if (symbol != "*")
    return decimalResult(common.precision + 1, common.scale, std::max({first, second, common.precision}));
  if (a.scale + b.scale > kWideDigits)
    failAt(place, "The product would have more than 38 decimal places. Cast an operand to DOUBLE.");
  return decimalResult(first + second, a.scale + b.scale, std::max(first, second));
}

/// NULL and a Variant take the other operand's type, or a number's.
Type operandType(const Expression& value, const Expression& other) {
  if (value.type.id == Id::Variant) return kDouble;
  if (value.type.id == Id::Null) return other.type.isNumber() ? other.type.loaded() : kBigint;
  return value.type.id == Id::Integer && !other.literal ? typeBeside(value, other.type) : value.type.loaded();
}

}  // namespace

ExpressionPtr bindArithmetic(Bytes symbol, const ExpressionPtr& left, const ExpressionPtr& right, Place place) {
  const Type a = operandType(*left, *right);
  const Type b = operandType(*right, *left);
  if (!a.isNumber() || !b.isNumber()) {
    if (ExpressionPtr result = bindTimeArithmetic(symbol, left, right, place)) return result;
    const bool hasText = a.id == Id::Text || b.id == Id::Text;
    failAt(place, message("There is no ", a.name(), " ", symbol, " ", b.name(), ". ",
                          hasText ? "Cast text to what it holds, as in CAST(… AS DOUBLE), or join texts with ||."
                                  : "Cast an operand to a number."));
  }
  const Type type = resultType(symbol, a, b, place);
  const auto operand = [&](const ExpressionPtr& value, const Type& own) {
    const bool keepsScale = type.id == Id::Decimal && symbol == "*";
    return cast(value, keepsScale ? Type::decimal(type.precision, own.scale) : type);
  };
  Kernel kernel = type.isReal() ? realKernel(symbol, type)
                                : withInteger(type, [&]<class T>(T) { return exactKernel<T>(symbol, type); });
  return makeCall(symbol, type, place, {operand(left, a), operand(right, b)}, std::move(kernel));
}

ExpressionPtr bindNegation(const ExpressionPtr& value, Place place) {
  const Type type = operandType(*value, *value);
  if (type.isReal())
    return makeCall("-", type, place, {cast(value, type)}, rowwise([](double number) { return -number; }));
  if (!type.isExact() && type.id != Id::Duration && type.id != Id::Months)
    failAt(place, message("Expected a number after the sign, found ", type.name(), "."));
  const ExpressionPtr zero = makeConstant(type, std::string(type.width(), '\0'));
  return makeCall("-", type, place, {zero, cast(value, type)},
                  withInteger(type, [&]<class T>(T) { return exactKernel<T>("-", type); }));
}

}  // namespace floorplan::sql
