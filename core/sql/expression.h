#pragma once

#include "query/filter.h"
#include "sql/kernel.h"
#include "syntax/syntax.h"

namespace floorplan::sql {

class Accumulator;
struct Expression;
using ExpressionPtr = std::shared_ptr<const Expression>;
using Expressions = std::vector<ExpressionPtr>;

/// A column of the rows that an expression is given, or a field of that column's structs.
struct Input {
  size_t column = 0;
  /// The position of each field on the way down.
  std::vector<size_t> path;

  auto operator<=>(const Input&) const = default;
};

/// An expression whose names are resolved, whose casts are written out, and whose functions have their kernels.
struct Expression {
  enum class Form : uint8_t {
    Input,
    Constant,
    Call,
    /// Its operand's values, under a type that holds them in the same way.
    Relabel,
    /// These four compute an operand only for the rows that need it, so that one operand can guard another.
    And,
    Or,
    Case,
    Coalesce,
    /// The planner replaces these two with inputs. An aggregate's last operand is the condition of its FILTER.
    Aggregate,
    Unnest,
  };

  Form form = Form::Call;
  Type type;
  Place place;
  /// With the type and the operands, it tells one computation from another. An input has the name that was typed.
  std::string name;
  Expressions operands;

  Input input;
  /// Of a constant: one row.
  VectorPtr value;
  /// Of a constant that was typed. It takes the type of what it meets, where it fits that.
  std::optional<Syntax::Form> literal;
  /// Of any constant that was typed, even with a type before it: what was typed.
  std::shared_ptr<const Syntax> source;

  Kernel kernel;
  /// The kernel sees null operands, and need not give null for them.
  bool takesNulls = false;
  /// It looks only at whether its operand is null, or at a list's length.
  bool readsShapeOnly = false;
  /// Set where the call tests a column against constants, in a way that statistics can answer too.
  std::shared_ptr<const Test> test;

  std::function<std::unique_ptr<Accumulator>()> newAccumulator;
  bool isDistinct = false;

  /// Subtrees are shared, so these can be far greater than the query's text would suggest.
  int64_t size = 1;
  int height = 1;

  /// The kernel's results for the entries of the last dictionary that it met. Null if it failed for one of them.
  struct Memo {
    VectorPtr dictionary;
    VectorPtr results;
    Buffer<uint8_t> nulls;
  };
  mutable std::shared_ptr<const Memo> memo;

  bool isConstant() const { return form == Form::Constant; }
  bool isNull() const { return isConstant() && value->isNull(0); }
};

/// Checks its size, and computes it now if its operands are constants.
ExpressionPtr finish(Expression expression);
ExpressionPtr makeCall(Bytes name, const Type& type, Place place, Expressions operands, Kernel kernel);
ExpressionPtr relabelled(const ExpressionPtr& value, const Type& type);
ExpressionPtr makeInput(Input input, const Type& type, Place place = {}, Bytes name = {});
/// From the bytes of a value as kernels take it, or null.
ExpressionPtr makeConstant(const Type& type, std::optional<Bytes> value, Place place = {});

template <class T>
T constantOf(const Expression& constant) {
  return Reader<T>(*constant.value)[0];
}

/// Runs `work`. If it fails with `bad-query`, the failure points at `place`.
auto placingFailure(Place place, auto work) {
  try {
    return work();
  } catch (const Failure& failure) {
    if (failure.finding.cause != Cause::BadQuery) throw;
    failAt(place, failure.finding.message);
  }
}

bool isSame(const Expression& a, const Expression& b);
/// The first part of it that has this form, if any has.
const Expression* findPart(const Expression& expression, Expression::Form form);
/// A copy in which each outermost part for which `replacement` gives an expression is that expression.
ExpressionPtr replaceParts(const ExpressionPtr& expression,
                           const std::function<ExpressionPtr(const ExpressionPtr&)>& replacement);

}  // namespace floorplan::sql
