#include "sql/type.h"

#include <array>

#include "base/text.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

/// The first name of each type is the one that messages use.
constexpr std::pair<Bytes, Type> kNames[] = {
    {"BOOLEAN", kBoolean},
    {"BOOL", kBoolean},
    {"TINYINT", {Id::Integer, 8}},
    {"SMALLINT", {Id::Integer, 16}},
    {"INTEGER", kInteger},
    {"INT", kInteger},
    {"INT4", kInteger},
    {"INT32", kInteger},
    {"BIGINT", kBigint},
    {"INT8", kBigint},
    {"INT64", kBigint},
    {"LONG", kBigint},
    {"HUGEINT", kHugeint},
    {"UTINYINT", {Id::Integer, 8, true}},
    {"USMALLINT", {Id::Integer, 16, true}},
    {"UINTEGER", {Id::Integer, 32, true}},
    {"UBIGINT", {Id::Integer, 64, true}},
    {"DECIMAL", {.id = Id::Decimal, .precision = kNarrowDigits, .scale = 3}},
    {"NUMERIC", {.id = Id::Decimal, .precision = kNarrowDigits, .scale = 3}},
    {"FLOAT", kFloat},
    {"REAL", kFloat},
    {"FLOAT4", kFloat},
    {"DOUBLE", kDouble},
    {"FLOAT8", kDouble},
    {"VARCHAR", kText},
    {"TEXT", kText},
    {"STRING", kText},
    {"DATE", kDate},
    {"TIME", kTime},
    {"TIMESTAMP", {Id::Timestamp}},
    {"DATETIME", {Id::Timestamp}},
    {"TIMESTAMPTZ", {.id = Id::Timestamp, .isUtc = true}},
    {"TIMESTAMP_NS", {.id = Id::Timestamp, .inNanos = true}},
};

Type typeOfValue(const ValueType& value) {
  const bool inNanos = value.unit == TimeUnit::Nanos;
  switch (value.kind) {
    case Kind::Boolean: return kBoolean;
    case Kind::Signed:
    case Kind::Unsigned: return Type::integer(value.bits, value.kind == Kind::Unsigned);
    case Kind::Float16:
    case Kind::Float: return kFloat;
    case Kind::NumberText:
    case Kind::Double: return kDouble;
    case Kind::Decimal: {
      const bool fits = value.precision <= kWideDigits && value.precision >= std::max(value.scale, 1);
      return fits ? Type::decimal(value.precision, value.scale) : kDouble;
    }
    case Kind::Date: return kDate;
    case Kind::Time: return {.id = Id::Time, .inNanos = inNanos};
    case Kind::Duration: return {.id = Id::Duration, .inNanos = inNanos};
    case Kind::Timestamp: return {.id = Id::Timestamp, .inNanos = inNanos, .isUtc = value.utc};
    case Kind::Int96:
    case Kind::TimeText: return Type::timestamp();
    case Kind::String:
    case Kind::Json: return kText;
    default: return {Id::Other};
  }
}

/// Whether the vectors of one field could be those of the other.
bool isAlike(FieldType a, FieldType b) {
  if (a.field == b.field) return true;
  const auto leavesOf = [](FieldType type) {
    return std::span(type.column->leaves).subspan(type.field->firstLeaf, type.field->leafCount);
  };
  return a.column->typeName(*a.field) == b.column->typeName(*b.field) &&
         std::ranges::equal(leavesOf(a), leavesOf(b), {}, &Leaf::type, &Leaf::type);
}

Type commonNumber(const Type& a, const Type& b) {
  if (a.id == Id::Double || b.id == Id::Double) return kDouble;
  if (a.id == Id::Float || b.id == Id::Float) return kFloat;
  if (a.id == Id::Decimal || b.id == Id::Decimal) {
    const int scale = std::max(a.scale, b.scale);
    return Type::decimal(std::min(std::max(a.wholeDigits(), b.wholeDigits()) + scale, kWideDigits), scale);
  }
  if (a.isUnsigned == b.isUnsigned) return a.bits >= b.bits ? a : b;
  return Type::integer(std::max(a.bits * (a.isUnsigned ? 2 : 1), b.bits * (b.isUnsigned ? 2 : 1)));
}

}  // namespace

Type Type::of(FieldType field) {
  Type type =
      field.isFlat() ? typeOfValue(field.value()) : Type{field.shape() == Shape::Variant ? Id::Variant : Id::Other};
  type.stored = field;
  return type;
}

Type Type::loaded() const {
  Type type = *this;
  if (id != Id::Other) type.stored = {};
  return type;
}

Storage Type::storage() const {
  switch (id) {
    case Id::Null:
    case Id::Boolean: return Storage::Boolean;
    case Id::Integer: return bits + (isUnsigned ? 1 : 0) > 64 ? Storage::Wide : Storage::Narrow;
    case Id::Decimal: return precision > kNarrowDigits ? Storage::Wide : Storage::Narrow;
    case Id::Float:
    case Id::Double: return Storage::Real;
    case Id::Text:
    case Id::Variant:
    case Id::Other: return Storage::Text;
    default: return Storage::Narrow;
  }
}

uint32_t Type::width() const {
  if (isStored()) return stored.isFlat() ? stored.value().width : 0;
  return std::array<uint32_t, 5>{1, 8, 16, 8, 0}[static_cast<size_t>(storage())];
}

int Type::wholeDigits() const {
  if (id == Id::Decimal) return precision - scale;
  if (bits == 64) return isUnsigned ? 20 : 19;
  return bits == 8 ? 3 : bits == 16 ? 5 : bits == 32 ? 10 : kWideDigits;
}

Int128 Type::greatest() const {
  if (id == Id::Decimal) return powerOfTen(precision) - 1;
  const int valueBits = id == Id::Integer ? bits - (isUnsigned ? 0 : 1) : id == Id::Date ? 31 : 63;
  return static_cast<Int128>((static_cast<unsigned __int128>(1) << valueBits) - 1);
}

Int128 Type::least() const { return isUnsigned ? 0 : -greatest() - (id == Id::Decimal ? 0 : 1); }

std::string Type::name() const {
  if (id == Id::Other) return stored.column->typeName(*stored.field);
  if (id == Id::Decimal) return message("DECIMAL(", precision, ", ", scale, ")");
  if (id == Id::Duration || id == Id::Months) return "INTERVAL";
  Type plain = loaded();
  plain.inNanos = inNanos && id == Id::Timestamp && !isUtc;
  const auto* known = std::ranges::find(kNames, plain, &std::pair<Bytes, Type>::second);
  return std::string(known != std::end(kNames) ? known->first : id == Id::Variant ? "VARIANT" : "NULL");
}

bool Type::operator==(const Type& other) const {
  const auto traits = [](const Type& type) {
    return std::tuple(type.id, type.bits, type.isUnsigned, type.precision, type.scale, type.inNanos, type.isUtc,
                      type.isStored());
  };
  return traits(*this) == traits(other) && (!isStored() || isAlike(stored, other.stored));
}

Int128 powerOfTen(int exponent) {
  Int128 power = 1;
  for (int i = 0; i < exponent; ++i) power *= 10;
  return power;
}

std::optional<Type> typeNamed(Bytes name) {
  for (const auto& [known, type] : kNames) {
    if (folded(known) == name) return type;
  }
  return std::nullopt;
}

std::optional<Type> commonType(const Type& first, const Type& second) {
  const Type a = first.loaded();
  const Type b = second.loaded();
  if (a == b || b.id == Id::Null) return a;
  if (a.id == Id::Null) return b;
  if (a.id == Id::Other || b.id == Id::Other) return std::nullopt;
  if (a.id == Id::Variant || b.id == Id::Variant) {
    const Type& other = a.id == Id::Variant ? b : a;
    return other.isNumber() ? kDouble : other;
  }
  if (a.isNumber() && b.isNumber()) return commonNumber(a, b);
  if (a.id == Id::Boolean && b.isNumber()) return b;
  if (b.id == Id::Boolean && a.isNumber()) return a;
  if (a.id != b.id && !(a.isMoment() && b.isMoment())) return std::nullopt;
  return Type{
      .id = a.isMoment() ? Id::Timestamp : a.id, .inNanos = a.inNanos || b.inNanos, .isUtc = a.isUtc || b.isUtc};
}

}  // namespace floorplan::sql
