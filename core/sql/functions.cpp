#include "sql/functions.h"

#include "base/text.h"
#include "query/names.h"
#include "sql/cast.h"
#include "sql/number_parse.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

/// Other names that DuckDB has for our functions.
constexpr std::pair<Bytes, Bytes> kAliases[] = {{"mean", "avg"},
                                                {"stddev_samp", "stddev"},
                                                {"var_samp", "variance"},
                                                {"min_by", "arg_min"},
                                                {"max_by", "arg_max"},
                                                {"ceiling", "ceil"},
                                                {"power", "pow"},
                                                {"log", "log10"},
                                                {"substring", "substr"},
                                                {"ifnull", "coalesce"},
                                                {"datediff", "date_diff"},
                                                {"datepart", "date_part"},
                                                {"datetrunc", "date_trunc"},
                                                {"array_length", "len"}};

Bytes usualName(Bytes name) {
  const auto* alias = std::ranges::find(kAliases, name, &std::pair<Bytes, Bytes>::first);
  return alias == std::end(kAliases) ? name : alias->second;
}

const Function& findFunction(Bytes name, Place place) {
  static const std::vector<Function> kFunctions = allFunctions();
  const auto found = std::ranges::find(kFunctions, usualName(name), &Function::name);
  if (found != kFunctions.end()) return *found;
  std::vector<std::string> names;
  for (const Function& function : kFunctions) names.emplace_back(function.name);
  const std::optional<size_t> nearest = nearestName(names, name);
  failAt(place, message("There is no function ", name, " in Floorplan's SQL. ",
                        nearest ? "Did you mean " + names[*nearest] + "? If not, and" : "If",
                        " it is one of DuckDB's, DuckDB can run it."));
}

std::vector<Bytes> parametersOf(const Function& function) {
  std::vector<Bytes> parameters;
  for (const auto part : std::views::split(function.parameters, ',')) parameters.push_back(trimmed(Bytes(part)));
  return parameters;
}

/// The type that an argument takes for a parameter, if it can be passed for it.
std::optional<Type> parameterType(Bytes parameter, const Expression& argument) {
  const Type& type = argument.type;
  const bool isOpen = type.id == Id::Null || type.id == Id::Variant || argument.literal == Syntax::Form::String;
  const auto when = [&](bool fits, const Type& wanted) {
    return fits || isOpen ? std::optional(wanted) : std::nullopt;
  };
  if (parameter.contains("text")) return when(type.id == Id::Text, kText);
  if (parameter.contains("integer")) return when(type.id == Id::Integer, kBigint);
  if (parameter == "double") return when(type.isNumber(), kDouble);
  if (parameter == "boolean") return when(type.id == Id::Boolean, kBoolean);
  if (parameter == "timestamp") return when(type.isMoment(), Type::timestamp(type.isUtc));
  return when(type.isNumber(), type.isNumber() ? type.loaded() : kDouble);
}

void passArguments(const Function& function, Invocation& call) {
  std::vector<Bytes> parameters = parametersOf(function);
  const bool repeats = parameters.back() == "…";
  if (repeats) parameters.pop_back();
  const size_t fewest = std::ranges::count_if(parameters, [](Bytes parameter) { return !parameter.starts_with('['); });
  if (call.arguments.size() < fewest || (!repeats && call.arguments.size() > parameters.size())) {
    failAt(call.place, message("Expected ", call.name, "(", function.parameters, "), found ",
                               Counted{std::ssize(call.arguments), "argument"}, "."));
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Bytes parameter = parameters[std::min(i, parameters.size() - 1)];
    if (parameter.contains("value")) continue;
    const std::optional<Type> type = parameterType(parameter, *call.arguments[i]);
    if (!type) {
      const Type wanted = *parameterType(parameter, *makeConstant({}, std::nullopt));
      call.reject(i, wanted.name());
    }
    call.arguments[i] = cast(call.arguments[i], *type);
  }
}

}  // namespace

ExpressionPtr Invocation::give(const Type& result, Kernel kernel) const {
  return makeCall(name, result, place, arguments, std::move(kernel));
}

ExpressionPtr Invocation::giveFromNulls(const Type& result, Kernel kernel) const {
  return finish({.type = result,
                 .place = place,
                 .name = std::string(name),
                 .operands = arguments,
                 .kernel = std::move(kernel),
                 .takesNulls = true});
}

void Invocation::complete(size_t count, const Type& type, Bytes value) {
  if (arguments.size() < count) arguments.push_back(makeConstant(type, value, place));
}

const Expression& Invocation::constant(size_t argument) const {
  const Expression& value = *arguments[argument];
  if (!value.isConstant() || value.isNull()) failAt(value.place, message(name, " takes a constant here."));
  return value;
}

void Invocation::reject(size_t argument, Bytes expected) const {
  const bool isCastable = typeNamed(folded(expected)) && (expected == "VARCHAR" || type(argument).id != Id::Other);
  failAt(arguments[argument]->place,
         message(name, " takes ", expected, " here, not ", type(argument).name(), ".",
                 isCastable ? message(" Write CAST(… AS ", expected, ") to convert it.") : ""));
}

std::vector<Function> allFunctions() {
  std::vector<Function> all;
  for (const Functions some :
       {aggregateFunctions(), numberFunctions(), textFunctions(), timeFunctions(), valueFunctions()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

bool isAggregate(Bytes name) { return std::ranges::contains(aggregateFunctions(), usualName(name), &Function::name); }

ExpressionPtr bindFunction(Bytes name, Expressions arguments, Place place) {
  const Function& function =
      findFunction(name, {place.start, std::min(place.end, place.start + static_cast<int32_t>(name.size()))});
  Invocation call{function.name, place, std::move(arguments)};
  passArguments(function, call);
  return function.bind(call);
}

}  // namespace floorplan::sql
