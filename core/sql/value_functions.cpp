#include "base/characters.h"
#include "sql/cast.h"
#include "sql/comparison.h"
#include "sql/functions.h"
#include "sql/nested.h"
#include "sql/storage.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

template <class T>
NewVector extremes(const Batch& operands, bool isGreatest) {
  NewVector result = newResult(kWidthOf<T>, operands);
  result->nulls.assign(operands.size, 1);
  for (const VectorPtr& operand : operands.vectors) {
    const Reader<T> values(*operand);
    const Reader<T> best(*result);
    for (size_t row = 0; row < operands.size; ++row) {
      if (operand->isNull(row)) continue;
      if (!result->isNull(row) && !(isGreatest ? isLess(best[row], values[row]) : isLess(values[row], best[row])))
        continue;
      setValue(*result, row, values[row]);
      result->nulls[row] = 0;
    }
  }
  return result;
}

ExpressionPtr bindExtreme(Invocation& call) {
  const Type type = unify(call.arguments);
  if (type.isStored()) refuse(call.place, message(call.name, " of ", type.name()));
  const auto kernel = withStorage(type, []<class T>(T) { return &extremes<T>; });
  return call.giveFromNulls(type, std::bind_back(kernel, call.name == "greatest"));
}

ExpressionPtr bindCoalesce(Invocation& call) {
  const Type type = unify(call.arguments);
  return finish({.form = Form::Coalesce, .type = type, .place = call.place, .operands = call.arguments});
}

ExpressionPtr bindNullIf(Invocation& call) {
  const ExpressionPtr& value = call.arguments[0];
  const Expressions operands{bindComparison("=", value, call.arguments[1], call.place),
                             makeConstant(value->type, std::nullopt), value};
  return finish({.form = Form::Case, .type = value->type, .place = call.place, .operands = operands});
}

ExpressionPtr bindAnyLength(Invocation& call) {
  if (call.type().has(Shape::List) || call.type().has(Shape::Map)) return bindLength(call.arguments[0], call.place);
  if (commonType(call.type(), kText) != kText) call.reject(0, "VARCHAR");
  call.arguments[0] = cast(call.arguments[0], kText);
  call.name = "length";
  return call.give(kBigint, rowwise([](Bytes text) { return characterCount(text); }));
}

ExpressionPtr bindUnnest(Invocation& call) {
  if (!call.type().has(Shape::List)) call.reject(0, "a list");
  return finish({.form = Form::Unnest,
                 .type = Type::of(call.type().stored.child(0)),
                 .place = call.place,
                 .operands = call.arguments});
}

}  // namespace

Functions valueFunctions() {
  static constexpr Function kFunctions[] = {
      {"coalesce", "value, …", "the first that is not null", bindCoalesce},
      {"nullif", "value, value", "null if they are equal, else the first", bindNullIf},
      {"greatest", "value, …", "the greatest that is not null", bindExtreme},
      {"least", "value, …", "the least that is not null", bindExtreme},
      {"length", "value", "the characters in a text, or the items in a list", bindAnyLength},
      {"len", "value", "the same as length", bindAnyLength},
      {"list_contains", "value, value", "whether a list holds a value",
       [](Invocation& call) {
         if (!call.type().has(Shape::List)) call.reject(0, "a list");
         return bindListContains(call.arguments[0], call.arguments[1], call.place);
       }},
      {"unnest", "value", "a row for each item of a list", bindUnnest},
  };
  return kFunctions;
}

}  // namespace floorplan::sql
