#include "sql/cast.h"
#include "sql/functions.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

ExpressionPtr bindAbs(Invocation& call) {
  const Type type = call.type();
  if (type.isReal()) return call.give(type, rowwise([](double number) { return std::abs(number); }));
  return call.give(type, withInteger(type, [&]<class T>(T) {
                     return rowwise([type, bounds = Bounds<T>(type)](T number) {
                       if (number < -bounds.greatest) failOverflow(type);
                       return number < 0 ? -number : number;
                     });
                   }));
}

/// Rounds to a multiple of 10^dropped, and gives that with `restored` zeros.
template <class T>
T roundExact(T number, int64_t dropped, int64_t restored, const Type& type) {
  if (dropped > kWideDigits) return 0;
  Int128 result = divideRounding<Int128>(number, powerOfTen(static_cast<int>(dropped)));
  if (__builtin_mul_overflow(result, powerOfTen(static_cast<int>(restored)), &result) ||
      !Bounds<Int128>(type).contains(result))
    failOverflow(type);
  return static_cast<T>(result);
}

double roundReal(double number, int64_t places) {
  const double power = std::pow(10.0, std::abs(static_cast<double>(places)));
  const double result = places < 0 ? std::round(number / power) * power : std::round(number * power) / power;
  return std::isfinite(result) ? result : places < 0 && std::isfinite(number) ? 0 : number;
}

ExpressionPtr bindRound(Invocation& call) {
  call.complete(2, kBigint, bytesOf(int64_t{0}));
  if (call.type().isUnsigned) call.arguments[0] = cast(call.arguments[0], call.type().bits < 64 ? kBigint : kHugeint);
  Type type = call.type();
  if (type.isReal()) {
    return call.give(type, rowwise([isSingle = type.id == Id::Float](double number, int64_t places) -> double {
                       return isSingle ? static_cast<float>(roundReal(number, places)) : roundReal(number, places);
                     }));
  }
  const int scale = type.scale;
  // A decimal's type depends on the places that are kept.
  if (type.id == Id::Decimal)
    type.scale = static_cast<int>(std::clamp<int64_t>(constantOf<int64_t>(call.constant(1)), 0, scale));
  return call.give(type, withInteger(type, [&]<class T>(T) {
                     return rowwise([=](T number, int64_t places) {
                       places = std::clamp<int64_t>(places, -kWideDigits - 1, scale);
                       return roundExact(number, scale - places, std::max<int64_t>(-places, 0), type);
                     });
                   }));
}

ExpressionPtr bindWhole(Invocation& call, bool roundsUp) {
  if (call.type().id == Id::Integer) call.arguments[0] = cast(call.arguments[0], kDouble);
  const Type type = call.type();
  if (type.isReal())
    return call.give(type, rowwise([=](double number) { return roundsUp ? std::ceil(number) : std::floor(number); }));
  return call.give(Type::decimal(type.precision, 0), withInteger(type, [&]<class T>(T) {
                     return rowwise([=, power = static_cast<T>(powerOfTen(type.scale))](T number) -> T {
                       const T rest = number % power;
                       return (number / power) + (roundsUp && rest > 0 ? 1 : 0) - (!roundsUp && rest < 0 ? 1 : 0);
                     });
                   }));
}

double requirePositive(double number) {
  if (number <= 0)
    fail(Cause::BadQuery, "There is no logarithm of ", number == 0 ? "zero" : "a negative number",
         ". Keep such rows out with WHERE or CASE.");
  return number;
}

double squareRoot(double number) {
  if (number < 0)
    fail(Cause::BadQuery, "There is no square root of a negative number. Keep such rows out with WHERE or CASE.");
  return std::sqrt(number);
}

}  // namespace

Functions numberFunctions() {
  static constexpr Function kFunctions[] = {
      {"abs", "number", "the number without its sign", bindAbs},
      {"round", "number, [integer]", "to that many decimal places; halves go away from zero", bindRound},
      {"floor", "number", "down to a whole number", [](Invocation& call) { return bindWhole(call, false); }},
      {"ceil", "number", "up to a whole number", [](Invocation& call) { return bindWhole(call, true); }},
      {"sqrt", "double", "the square root",
       [](Invocation& call) { return call.give(kDouble, rowwise([](double x) { return squareRoot(x); })); }},
      {"ln", "double", "the natural logarithm",
       [](Invocation& call) {
         return call.give(kDouble, rowwise([](double x) { return std::log(requirePositive(x)); }));
       }},
      {"log10", "double", "the logarithm to base 10",
       [](Invocation& call) {
         return call.give(kDouble, rowwise([](double x) { return std::log10(requirePositive(x)); }));
       }},
      {"pow", "double, double", "the first to the power of the second",
       [](Invocation& call) { return call.give(kDouble, rowwise([](double x, double y) { return std::pow(x, y); })); }},
      {"isnan", "double", "whether it is NaN",
       [](Invocation& call) { return call.give(kBoolean, rowwise([](double x) { return std::isnan(x); })); }},
      {"isfinite", "double", "whether it is neither NaN nor infinite",
       [](Invocation& call) { return call.give(kBoolean, rowwise([](double x) { return std::isfinite(x); })); }},
  };
  return kFunctions;
}

}  // namespace floorplan::sql
