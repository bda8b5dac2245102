#include "sql/storage.h"

#include "column/key.h"
#include "column/number_text.h"
#include "column/time_parse.h"
#include "column/time_text.h"
#include "vector/cell_text.h"
#include "vector/order.h"

namespace floorplan::sql {
namespace {

using Id = Type::Id;

/// For the rarer stored forms: `convert` takes a value's bytes.
template <class Convert>
Kernel eachValue(Convert convert) {
  return [convert](const Batch& operands) {
    NewVector result = newResult(sizeof(convert(Bytes())), operands);
    for (size_t row = 0; row < operands.size; ++row) {
      if (!result->isNull(row)) setValue(*result, row, convert(operands.vectors[0]->value(row)));
    }
    return result;
  };
}

template <class From, class To>
Kernel converting() {
  return rowwise([](From value) { return static_cast<To>(value); });
}

template <class T>
Kernel loadingDecimal(const Type& type) {
  return eachValue([type](Bytes value) {
    T number = !value.empty() && byteAt(value, 0) >= 0x80 ? -1 : 0;
    for (const char byte : value) {
      if ((number << 8) >> 8 != number) failOverflow(type);
      number = (number << 8) | static_cast<uint8_t>(byte);
    }
    return number;
  });
}

Kernel loadingTime(const Type& type, const ValueType& value) {
  if (value.kind == Kind::Int96) return eachValue([&value](Bytes bytes) { return Int96Time(value, bytes).micros; });
  if (value.kind == Kind::TimeText)
    return eachValue([](Bytes text) { return parseMoment(text).value_or(Moment()).micros(); });
  const int64_t factor = type.id == Id::Date || type.inNanos ? 1 : kMicrosPerSecond / ticksPerSecond(value.unit);
  if (factor == 1 && !value.needsRebasing()) return value.width == 8 ? Kernel() : converting<int32_t, int64_t>();
  return eachValue([&value, type, factor](Bytes bytes) {
    int64_t ticks = 0;
    if (__builtin_mul_overflow(loadTicks(value, bytes), factor, &ticks)) failOverflow(type);
    return ticks;
  });
}

/// Null where the values need no change.
Kernel loading(const Type& type, const ValueType& value) {
  if (type.id == Id::Boolean || type.id == Id::Text || value.kind == Kind::Double) return nullptr;
  if (value.kind == Kind::Float) return converting<float, double>();
  if (type.isReal()) return eachValue([&value](Bytes bytes) { return asDouble(value, bytes); });
  if (!type.isExact()) return loadingTime(type, value);
  return withInteger(type, [&]<class T>(T) -> Kernel {
    if (value.bits == 0) return loadingDecimal<T>(type);
    if (type.isUnsigned) return value.width == 4 ? converting<uint32_t, T>() : converting<uint64_t, T>();
    if (value.width == 4) return converting<int32_t, T>();
    return sizeof(T) == 8 ? nullptr : converting<int64_t, T>();
  });
}

SchemaElement elementOf(const Type& type) {
  const TimeUnit unit = type.inNanos ? TimeUnit::Nanos : TimeUnit::Micros;
  switch (type.id) {
    case Id::Integer:
      if (type.bits <= 64) return element::integer(type.bits, !type.isUnsigned);
      return element::decimal(PhysicalType::FixedLenByteArray, sizeof(Int128), kWideDigits, 0);
    case Id::Decimal:
      return element::decimal(type.storage() == Storage::Wide ? PhysicalType::FixedLenByteArray : PhysicalType::Int64,
                              sizeof(Int128), type.precision, type.scale);
    case Id::Float: return element::physical(PhysicalType::Float);
    case Id::Double: return element::physical(PhysicalType::Double);
    case Id::Text: return element::string();
    case Id::Variant: {
      SchemaElement json = element::physical(PhysicalType::ByteArray);
      json.convertedType = ConvertedType::Json;
      json.logicalType = LogicalType{.json = Tag{}};
      return json;
    }
    case Id::Date: return element::date();
    case Id::Time: return element::time(unit);
    case Id::Timestamp: return element::timestamp(unit, type.isUtc);
    case Id::Duration: return element::duration(unit);
    default: return element::physical(PhysicalType::Boolean);
  }
}

/// Null where the values need no change.
Kernel storing(const Type& type) {
  if (type.id == Id::Float) return converting<double, float>();
  if (type.id == Id::Date || (type.id == Id::Integer && type.bits <= 32)) return converting<int64_t, int32_t>();
  if (type.storage() != Storage::Wide) return nullptr;
  if (type.bits == 64) return converting<Int128, int64_t>();
  return rowwise([](Int128 number) { return std::byteswap(number); });
}

Kernel spelling(const Type& type) {
  const auto own = type.isStored() ? nullptr : resultColumn(type, "");
  return [own, field = own ? FieldType::of(*own) : type.stored](const Batch& operands) {
    CellText cells(field, *operands.vectors[0], {});
    VectorBuilder texts(0);
    for (size_t row = 0; row < operands.size; ++row)
      operands.vectors[0]->isNull(row) ? texts.addNull() : texts.add(cells.at(row).text);
    return texts.finish();
  };
}

/// A partition's number or time would be plain text in a file, and a file has one calendar for all its columns.
bool needsLoading(const Type& type) {
  return type.has(Shape::Value) && type.id != Id::Text &&
         (type.stored.value().isText() || type.stored.value().hasLegacyCalendar);
}

}  // namespace

ExpressionPtr loaded(ExpressionPtr value) {
  const Type type = value->type;
  const Place place = value->place;
  if (!type.isStored() || type.id == Id::Other) return value;
  Kernel kernel = type.stored.isFlat() ? loading(type, type.stored.value()) : spelling(type);
  if (!kernel) return relabelled(value, type.loaded());
  return makeCall("load", type.loaded(), place, {std::move(value)}, std::move(kernel));
}

ExpressionPtr stored(ExpressionPtr value) {
  if (needsLoading(value->type)) value = loaded(value);
  const Type& type = value->type;
  if (type.id == Id::Months) refuse(value->place, "An interval of months that is not added to a date");
  Kernel kernel = type.isStored() ? nullptr : storing(type);
  return kernel ? makeCall("store", type, value->place, {value}, std::move(kernel)) : value;
}

SharedColumn resultColumn(const Type& type, const std::string& name) {
  if (type.isStored() && !needsLoading(type)) return columnOfField(*type.stored.column, *type.stored.field, name);
  return std::make_shared<const Column>(makeColumn(elementOf(type), name));
}

ExpressionPtr orderKey(const ExpressionPtr& value) {
  if (value->type.id == Id::Text) return loaded(value);
  return makeCall("key", kText, value->place, {stored(value)},
                  [column = resultColumn(value->type, "")](const Batch& operands) {
                    const Vector& values = *operands.vectors[0];
                    VectorBuilder keys(0);
                    for (size_t row = 0; row < operands.size; ++row) {
                      if (!values.isNull(row)) appendOrderKey(keys.bytes(), FieldType::of(*column), values, row);
                      values.isNull(row) ? keys.addNull() : keys.endValue();
                    }
                    return keys.finish();
                  });
}

ExpressionPtr spelled(const ExpressionPtr& value) {
  return makeCall("spell", kText, value->place, {value->type.isStored() ? value : stored(value)},
                  spelling(value->type));
}

std::string textOf(const Type& type, const Vector& vector, size_t row) {
  return std::string(constantOf<Bytes>(*spelled(makeConstant(type, vector.value(row)))));
}

}  // namespace floorplan::sql
