#pragma once

#include <cmath>
#include <functional>

#include "sql/type.h"

/// A kernel computes a function for a batch of rows. Most are written for one row, and lifted:
///
///     rowwise([](Bytes text, Bytes start) { return text.starts_with(start); })
namespace floorplan::sql {

using NewVector = std::shared_ptr<Vector>;

/// It fails with `bad-query`, and its caller adds the place.
using Kernel = std::function<NewVector(const Batch& operands)>;

/// The values of a vector that is not nested.
template <class T>
class Reader {
 public:
  explicit Reader(const Vector& vector)
      : indices_(vector.form == Vector::Form::Dictionary ? vector.indices.data() : nullptr),
        step_(vector.form == Vector::Form::Constant ? 0 : sizeof(T)) {
    const Vector& flat = vector.dictionary ? *vector.dictionary : vector;
    data_ = std::is_same_v<T, Bytes> ? flat.strings.view().data() : flat.data;
  }
  [[gnu::always_inline]] T operator[](size_t row) const {
    T value;
    __builtin_memcpy(&value, data_ + ((indices_ ? indices_[row] : row) * step_), sizeof value);
    return value;
  }

 private:
  const char* data_;
  const uint32_t* indices_;
  size_t step_;
};

/// A flat vector for the caller to fill.
NewVector newVector(uint32_t width, size_t size);
/// The same, null wherever an operand is. Its strings may point into the operands.
NewVector newResult(uint32_t width, const Batch& operands);
void setNull(Vector& vector, size_t row);

template <class T>
constexpr uint32_t kWidthOf = std::is_same_v<T, Bytes> ? 0 : sizeof(T);
template <class T>
constexpr uint32_t kWidthOf<std::optional<T>> = kWidthOf<T>;

template <class T>
[[gnu::always_inline]] inline void setValue(Vector& vector, size_t row, const T& value) {
  if constexpr (kIsOptional<T>)
    value ? setValue(vector, row, *value) : setNull(vector, row);
  else if constexpr (std::is_same_v<T, Bytes>)
    vector.strings[row] = value;
  else
    __builtin_memcpy(vector.storage.data() + (row * sizeof value), &value, sizeof value);
}

namespace detail {

/// A function of its own, since engines optimise a small loop soonest.
template <class Result, class Function, class... Values>
[[gnu::noinline]] void fillRows(Vector& result, const Function& given, const Reader<Values>&... givenReaders) {
  // Copies stay in registers, while the stores below could change anything that a reference leads to.
  [&result](const Function& function, const Reader<Values>... readers) __attribute__((always_inline)) {
    const uint8_t* nulls = result.nulls.empty() ? nullptr : result.nulls.data();
    char* to = kWidthOf<Result> == 0 ? reinterpret_cast<char*>(result.strings.data()) : result.storage.data();
    for (size_t row = 0, size = result.size; row < size; ++row) {
      if (nulls && nulls[row] != 0) continue;
      Result value;
      [[clang::always_inline]] value = function(readers[row]...);
      if constexpr (!kIsOptional<Result>)
        __builtin_memcpy(to + (row * sizeof value), &value, sizeof value);
      else if (value)
        __builtin_memcpy(to + (row * sizeof *value), &*value, sizeof *value);
      else
        setNull(result, row);
    }
  }(given, givenReaders...);
}

template <class Function, class Result, class... Values, size_t... I>
NewVector mapRows(const Batch& operands, const Function& function, Result (Function::*)(Values...) const,
                  std::index_sequence<I...>) {
  NewVector result = newResult(kWidthOf<Result>, operands);
  fillRows<Result>(*result, function, Reader<Values>(*operands.vectors[I])...);
  return result;
}

template <class Function, class... Values, size_t... I>
NewVector mapRows(const Batch& operands, const Function& function, void (Function::*)(Output&, Values...) const,
                  std::index_sequence<I...>) {
  const NewVector shape = newResult(1, operands);
  VectorBuilder texts(0);
  for (size_t row = 0; row < operands.size; ++row) {
    if (!shape->isNull(row)) function(texts.bytes(), Reader<Values>(*operands.vectors[I])[row]...);
    texts.endValue();
  }
  NewVector result = texts.finish();
  result->nulls = std::move(shape->nulls);
  return result;
}

template <class Function, class Result, class... Values>
constexpr size_t operandCount(Result (Function::*)(Values...) const) {
  return sizeof...(Values) - (std::is_void_v<Result> ? 1 : 0);
}

}  // namespace detail

/// Runs `function` for each row in which no operand is null. It returns a value, or an optional one where it may give
/// null, or it writes text to an `Output&` that it takes first.
template <class Function>
Kernel rowwise(const Function& function) {
  return [function](const Batch& operands) {
    constexpr auto kCall = &Function::operator();
    return detail::mapRows(operands, function, kCall, std::make_index_sequence<detail::operandCount(kCall)>());
  };
}

/// Calls `make(T{})` with the C++ type that holds an exact number or a time.
template <class Make>
auto withInteger(const Type& type, Make make) {
  return type.storage() == Storage::Wide ? make(Int128{}) : make(int64_t{});
}

/// The same for any number.
template <class Make>
auto withNumber(const Type& type, Make make) {
  return type.isReal() ? make(double{}) : withInteger(type, make);
}

/// The same for any type that is loaded.
template <class Make>
auto withStorage(const Type& type, Make make) {
  if (type.storage() == Storage::Boolean) return make(bool{});
  return type.storage() == Storage::Text ? make(Bytes{}) : withNumber(type, make);
}

/// SQL's order, in which NaN equals itself and is above every number.
template <class T>
bool isLess(T a, T b) {
  if constexpr (std::is_same_v<T, double>)
    return a < b || (std::isnan(b) && !std::isnan(a));
  else
    return a < b;
}

template <class T>
bool isEqual(T a, T b) {
  if constexpr (std::is_same_v<T, double>)
    return a == b || (std::isnan(a) && std::isnan(b));
  else
    return a == b;
}

/// Halves go away from zero.
template <class T>
T divideRounding(T number, T divisor) {
  const T rest = number % divisor;
  const T size = rest < 0 ? -rest : rest;
  return (number / divisor) + (size < divisor - size ? 0 : number < 0 ? -1 : 1);
}

/// The integers that hold a type's values.
template <class T>
struct Bounds {
  T least;
  T greatest;

  explicit Bounds(const Type& type) : least(static_cast<T>(type.least())), greatest(static_cast<T>(type.greatest())) {}
  bool contains(T value) const { return value >= least && value <= greatest; }
};

[[noreturn]] void failOverflow(const Type& type);

}  // namespace floorplan::sql
