#pragma once

#include "write/encoders.h"

namespace floorplan {

/// Whether Parquet defines an order for the type.
bool hasOrder(const ValueType& type);
/// Bounds follow the order of the values as they are stored, which is that of this type.
ValueType storedType(const ValueType& type);

/// The least or the greatest of some values.
struct Extremum {
  Bytes value;
  /// Bytes that compare as the value does.
  std::string key;
};

/// What statistics say of some values that are not null.
struct ValueSummary {
  /// Absent where there is no value, or the type has no order.
  std::optional<Extremum> min;
  std::optional<Extremum> max;
  int64_t nans = 0;
  /// Of values that vary in length.
  int64_t bytes = 0;

  static ValueSummary of(const ValueType& type, ValueRun values);
  void add(const ValueSummary& other);
};

/// A minimum or a maximum as it is written.
struct Bound {
  std::string bytes;
  bool isExact = true;
};

/// Text and binary values are shortened to `longest` bytes. Nothing where a value is too long and cannot be shortened.
std::optional<Bound> lowerBound(const ValueType& type, Bytes min, size_t longest);
std::optional<Bound> upperBound(const ValueType& type, Bytes max, size_t longest);

}  // namespace floorplan
