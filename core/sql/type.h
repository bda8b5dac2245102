#pragma once

#include "vector/vector.h"

namespace floorplan::sql {

using Int128 = __int128;

constexpr int kNarrowDigits = 18;
constexpr int kWideDigits = 38;
constexpr int64_t kMicrosPerSecond = 1'000'000;
constexpr int64_t kMicrosPerDay = 86'400 * kMicrosPerSecond;

/// The few forms in which kernels take values: bool, int64_t, Int128, double and Bytes.
enum class Storage : uint8_t { Boolean, Narrow, Wide, Real, Text };

/// The type of an expression, which follows DuckDB's.
struct Type {
  enum class Id : uint8_t {
    /// Of the literal NULL, which takes any type.
    Null,
    Boolean,
    Integer,
    Decimal,
    /// Held as a double, and rounded after each operation.
    Float,
    Double,
    Text,
    /// Held as its JSON.
    Variant,
    Date,
    Time,
    Timestamp,
    Duration,
    /// An interval of months, which have no fixed length.
    Months,
    /// Lists, maps, structs, and values that SQL only compares and shows. They are always as they are stored.
    Other,
  };

  Id id = Id::Null;
  /// Of an Integer.
  int bits = 0;
  bool isUnsigned = false;
  /// Of a Decimal.
  int precision = 0;
  int scale = 0;
  /// Times count microseconds unless they count nanoseconds.
  bool inNanos = false;
  bool isUtc = false;
  /// Set while the values are as a file stores them, and not yet in their `storage`.
  FieldType stored;

  static Type integer(int bits, bool isUnsigned = false) { return {Id::Integer, bits, isUnsigned}; }
  static Type decimal(int precision, int scale) { return {.id = Id::Decimal, .precision = precision, .scale = scale}; }
  static Type timestamp(bool isUtc = false) { return {.id = Id::Timestamp, .isUtc = isUtc}; }
  static Type of(FieldType field);

  bool isStored() const { return stored.column != nullptr; }
  bool has(Shape shape) const { return isStored() && stored.shape() == shape; }
  bool isExact() const { return id == Id::Integer || id == Id::Decimal; }
  bool isReal() const { return id == Id::Float || id == Id::Double; }
  bool isNumber() const { return isExact() || isReal(); }
  bool isMoment() const { return id == Id::Date || id == Id::Timestamp; }

  /// The same, once it is loaded for kernels.
  Type loaded() const;
  Storage storage() const;
  /// Of its vectors' values in bytes, or 0 where that varies.
  uint32_t width() const;
  /// The most digits that an exact number has before its point.
  int wholeDigits() const;
  /// The least and the greatest of the integers that hold it.
  Int128 least() const;
  Int128 greatest() const;
  /// As in SQL: `DECIMAL(12, 2)`.
  std::string name() const;
  bool operator==(const Type& other) const;
};

constexpr Type kBoolean{Type::Id::Boolean};
constexpr Type kInteger{Type::Id::Integer, 32};
constexpr Type kBigint{Type::Id::Integer, 64};
constexpr Type kHugeint{Type::Id::Integer, 128};
constexpr Type kFloat{Type::Id::Float};
constexpr Type kDouble{Type::Id::Double};
constexpr Type kText{Type::Id::Text};
constexpr Type kDate{Type::Id::Date};
constexpr Type kTime{Type::Id::Time};
constexpr Type kDuration{Type::Id::Duration};

Int128 powerOfTen(int exponent);

/// The type that a cast names, in lower case.
std::optional<Type> typeNamed(Bytes name);

/// The type in which values of both can be compared, or stand in one column.
std::optional<Type> commonType(const Type& a, const Type& b);

}  // namespace floorplan::sql
