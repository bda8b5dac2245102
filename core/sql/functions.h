#pragma once

#include "sql/expression.h"

namespace floorplan::sql {

/// A call that is being bound. Its arguments are already cast to the types that the function's parameters name.
struct Invocation {
  Bytes name;
  Place place;
  Expressions arguments;

  const Type& type(size_t argument = 0) const { return arguments[argument]->type; }
  /// The call, computed by `kernel`.
  ExpressionPtr give(const Type& result, Kernel kernel) const;
  /// The same for a kernel that deals with null arguments itself.
  ExpressionPtr giveFromNulls(const Type& result, Kernel kernel) const;
  /// Gives an optional last parameter its value, if it was left out.
  void complete(size_t count, const Type& type, Bytes value);
  /// Fails unless the argument is a constant other than null.
  const Expression& constant(size_t argument) const;
  [[noreturn]] void reject(size_t argument, Bytes expected) const;
};

struct Function {
  Bytes name;
  /// As people are shown them, and as arguments are checked: `text, integer, [integer]`. The words are `text`,
  /// `integer`, `number`, `double`, `boolean`, `timestamp` and `value`, which takes anything as it is. A last `…`
  /// repeats.
  Bytes parameters;
  Bytes summary;
  ExpressionPtr (*bind)(Invocation& call);
};

using Functions = std::span<const Function>;
Functions aggregateFunctions();
Functions numberFunctions();
Functions textFunctions();
Functions timeFunctions();
Functions valueFunctions();

/// Every function, in the order that the manual lists them.
std::vector<Function> allFunctions();

bool isAggregate(Bytes name);
/// Fails if there is no such function, or if the arguments do not fit it.
ExpressionPtr bindFunction(Bytes name, Expressions arguments, Place place);

}  // namespace floorplan::sql
