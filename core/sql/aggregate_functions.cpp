#include "query/spread.h"
#include "sql/accumulator.h"
#include "sql/cast.h"
#include "sql/functions.h"
#include "sql/storage.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;
using NewAccumulator = std::function<std::unique_ptr<Accumulator>()>;

struct AnyValue {};

struct Count {
  int64_t count = 0;

  void add(AnyValue) { ++count; }
  void merge(const Count& other) { count += other.count; }
};

/// Exact numbers are summed in 128 bits. It is packed, since a buffer's memory is aligned to only eight bytes.
template <class Total>
struct [[gnu::packed]] Sum {
  Total total = 0;
  int64_t count = 0;

  void add(auto value) {
    if constexpr (sizeof value > sizeof(int64_t)) {
      merge({value, 1});
    } else {
      total += value;
      ++count;
    }
  }
  void merge(const Sum& other) {
    Total sum = 0;
    if constexpr (std::is_same_v<Total, double>)
      sum = total + other.total;
    else if (__builtin_add_overflow(total, other.total, &sum))
      failOverflow(kHugeint);
    total = sum;
    count += other.count;
  }
};

template <class T>
using SumOf = Sum<std::conditional_t<std::is_same_v<T, double>, double, Int128>>;

template <class T, bool kIsGreatest>
struct [[gnu::packed]] Extreme {
  T best{};
  bool isSet = false;

  void add(T value) {
    if (!isSet || (kIsGreatest ? isLess<T>(best, value) : isLess<T>(value, best))) *this = {value, true};
  }
  void merge(const Extreme& other) {
    if (other.isSet) add(other.best);
  }
};

template <class State, class Value, class Finish>
NewAccumulator folding(Finish finish) {
  return [finish] { return std::make_unique<Fold<State, Value, Finish>>(finish); };
}

Expression aggregate(const Invocation& call, const Type& type, NewAccumulator accumulator) {
  return {.form = Expression::Form::Aggregate,
          .type = type,
          .place = call.place,
          .name = std::string(call.name),
          .operands = call.arguments,
          .newAccumulator = std::move(accumulator)};
}

ExpressionPtr bindCount(Invocation& call) {
  call.complete(1, kBoolean, bytesOf(true));
  Expression count = aggregate(call, kBigint, folding<Count, AnyValue>([](const Count& state) { return state.count; }));
  count.readsShapeOnly = true;
  return finish(std::move(count));
}

/// Loads the first argument, which is a number or, if `takesTimes`, a time.
const Type& passNumber(Invocation& call, bool takesTimes) {
  const Type type = call.type().loaded();
  const bool isTime = type.isMoment() || type.id == Id::Time || type.id == Id::Duration;
  const bool isOpen = type.id == Id::Null || type.id == Id::Variant;
  if (!type.isNumber() && !isOpen && !(isTime && takesTimes)) call.reject(0, "DOUBLE");
  call.arguments[0] = cast(call.arguments[0], isOpen ? kDouble : type.id == Id::Date ? Type::timestamp() : type);
  return call.type();
}

template <class T, class Result>
NewAccumulator summing(const Type& type) {
  return folding<SumOf<T>, T>([=](const SumOf<T>& sum) -> std::optional<Result> {
    if constexpr (!std::is_same_v<T, double>) {
      if (!Bounds<Int128>(type).contains(sum.total)) failOverflow(type);
    }
    return sum.count > 0 ? std::optional(static_cast<Result>(sum.total)) : std::nullopt;
  });
}

ExpressionPtr bindSum(Invocation& call) {
  if (call.type().id == Id::Boolean) call.arguments[0] = cast(call.arguments[0], kInteger);
  const Type type = passNumber(call, call.type().id == Id::Duration);
  if (type.isReal()) return finish(aggregate(call, kDouble, summing<double, double>(kDouble)));
  if (type.id == Id::Duration) return finish(aggregate(call, type, summing<int64_t, int64_t>(type)));
  const Type total = type.id == Id::Integer ? kHugeint : Type::decimal(kWideDigits, type.scale);
  return finish(aggregate(call, total, withInteger(type, [&]<class T>(T) { return summing<T, Int128>(total); })));
}

ExpressionPtr bindMean(Invocation& call) {
  const Type type = passNumber(call, true);
  if (!type.isNumber()) {
    return finish(aggregate(
        call, type, folding<Sum<Int128>, int64_t>([](const Sum<Int128>& sum) {
          return sum.count > 0 ? std::optional(static_cast<int64_t>(divideRounding<Int128>(sum.total, sum.count)))
                               : std::nullopt;
        })));
  }
  return finish(aggregate(call, kDouble, withNumber(type, [&]<class T>(T) {
                            return folding<SumOf<T>, T>(
                                [power = powerOfTen(type.scale)](const SumOf<T>& sum) -> std::optional<double> {
                                  if (sum.count == 0) return std::nullopt;
                                  if constexpr (std::is_same_v<T, double>)
                                    return sum.total / static_cast<double>(sum.count);
                                  return static_cast<double>(static_cast<long double>(sum.total) /
                                                             (static_cast<long double>(power) * sum.count));
                                });
                          })));
}

ExpressionPtr bindSpread(Invocation& call) {
  const auto result = [isRoot = call.name == "stddev"](const Spread& spread) -> std::optional<double> {
    if (spread.count < 2) return std::nullopt;
    const double variance = spread.variance();
    if (!std::isfinite(variance))
      fail(Cause::BadQuery, "There is no spread of values that are NaN or infinite. Add FILTER (WHERE isfinite(…)).");
    return isRoot ? std::sqrt(variance) : variance;
  };
  return finish(aggregate(call, kDouble, folding<Spread, double>(result)));
}

ExpressionPtr bindChoice(Invocation& call, bool isGreatest) {
  const Type type = call.type();
  // The least text is its own key.
  if (call.arguments.size() > 1)
    call.arguments[1] = orderKey(call.arguments[1]);
  else if (type.id != Id::Text)
    call.arguments.push_back(orderKey(call.arguments[0]));
  return finish(aggregate(call, type, [=] { return newChoice(type, isGreatest); }));
}

template <bool kIsGreatest>
ExpressionPtr bindExtreme(Invocation& call) {
  if (call.type().storage() == Storage::Text) return bindChoice(call, kIsGreatest);
  call.arguments[0] = loaded(call.arguments[0]);
  const auto accumulator = []<class T>(T) {
    using State = Extreme<T, kIsGreatest>;
    return folding<State, T>(
        [](const State& state) { return state.isSet ? std::optional<T>(T{state.best}) : std::nullopt; });
  };
  return finish(aggregate(
      call, call.type(),
      call.type().storage() == Storage::Boolean ? accumulator(bool{}) : withNumber(call.type(), accumulator)));
}

ExpressionPtr bindQuantile(Invocation& call) {
  call.complete(2, kDouble, bytesOf(0.5));
  const auto fraction = constantOf<double>(call.constant(1));
  if (!(fraction >= 0 && fraction <= 1)) failAt(call.arguments[1]->place, "Expected a fraction from 0 to 1.");
  if (passNumber(call, true).id == Id::Integer) call.arguments[0] = cast(call.arguments[0], kDouble);
  return finish(aggregate(call, call.type(), [type = call.type(), fraction] { return newQuantile(type, fraction); }));
}

}  // namespace

Functions aggregateFunctions() {
  static constexpr Function kFunctions[] = {
      {"count", "[value]", "how many are not null; count(*) counts rows", bindCount},
      {"sum", "value", "the sum, which is exact for integers and decimals", bindSum},
      {"avg", "value", "the mean", bindMean},
      {"min", "value", "the least", bindExtreme<false>},
      {"max", "value", "the greatest", bindExtreme<true>},
      {"stddev", "double", "the standard deviation of a sample", bindSpread},
      {"variance", "double", "the variance of a sample", bindSpread},
      {"median", "value", "the middle value, or the mean of the middle two", bindQuantile},
      {"quantile_cont", "value, double", "the value at a fraction of the order, interpolated", bindQuantile},
      {"arg_min", "value, value", "the first, in the row where the second is least",
       [](Invocation& call) { return bindChoice(call, false); }},
      {"arg_max", "value, value", "the first, in the row where the second is greatest",
       [](Invocation& call) { return bindChoice(call, true); }},
      {"bool_and", "boolean", "whether all are true", bindExtreme<false>},
      {"bool_or", "boolean", "whether any is true", bindExtreme<true>},
  };
  return kFunctions;
}

}  // namespace floorplan::sql
