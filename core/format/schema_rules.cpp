#include "format/schema_rules.h"

#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "format/value_type.h"

namespace floorplan {
namespace {

using enum PhysicalType;

bool isPrimitive(const SchemaElement& element) { return element.type && element.numChildren.value_or(0) <= 0; }

int countMembers(const auto& record) {
  int count = 0;
  record.fields([&](int, const char*, const auto& member) { count += member ? 1 : 0; });
  return count;
}

/// The most digits that its physical type holds, or 0 if that is not one for decimals.
int greatestPrecision(const SchemaElement& element) {
  if (element.type == Int32) return 9;
  if (element.type == Int64) return 18;
  if (element.type == ByteArray) return limits::kDecimalDigits;
  if (element.type != FixedLenByteArray) return 0;
  const double digits = ((8.0 * element.typeLength.value_or(0)) - 1) * std::log10(2.0);
  return static_cast<int>(std::clamp<double>(digits, 0, limits::kDecimalDigits));
}

bool fitsInteger(const LogicalType& logical, PhysicalType type) {
  if (logical.date) return type == Int32;
  if (logical.time) return countMembers(logical.time->unit) == 1 && type == (logical.time->unit.millis ? Int32 : Int64);
  if (logical.timestamp) return countMembers(logical.timestamp->unit) == 1 && type == Int64;
  const int8_t bits = logical.integer->bitWidth;
  return type == Int64 ? bits == 64 : type == Int32 && (bits == 8 || bits == 16 || bits == 32);
}

bool fits(const LogicalType& logical, const SchemaElement& element) {
  const int members = countMembers(logical);
  if (members != 1) return members == 0;
  if (logical.list || logical.map) return !isPrimitive(element) && element.numChildren == 1;
  if (logical.variant || logical.file) return !isPrimitive(element);
  if (!isPrimitive(element)) return false;
  if (logical.unknown) return true;
  if (const auto& decimal = logical.decimal) {
    return decimal->precision > 0 && decimal->precision <= greatestPrecision(element) && decimal->scale >= 0 &&
           decimal->scale <= decimal->precision;
  }
  if (logical.date || logical.time || logical.timestamp || logical.integer) return fitsInteger(logical, *element.type);
  if (logical.uuid || logical.float16)
    return element.type == FixedLenByteArray && element.typeLength == (logical.uuid ? 16 : 2);
  return element.type == ByteArray;
}

bool logicalTypeFits(const SchemaElement& element) {
  return !element.logicalType || fits(*element.logicalType, element);
}

bool convertedTypeFits(SchemaElement element) {
  if (!element.convertedType) return true;
  if (element.convertedType == ConvertedType::MapKeyValue) return !isPrimitive(element);
  if (element.convertedType == ConvertedType::Interval)
    return element.type == FixedLenByteArray && element.typeLength == 12;
  element.logicalType.reset();
  return !nameOf(*element.convertedType).empty() && fits(annotationOf(element), element);
}

/// Some readers go by one annotation, and some by the other.
bool annotationsAgree(const SchemaElement& element) {
  const bool hasBoth = element.convertedType && element.logicalType && !element.logicalType->unknown;
  if (!hasBoth || !isPrimitive(element)) return true;
  SchemaElement old = element;
  old.logicalType.reset();
  const ValueType a = resolveType(element);
  const ValueType b = resolveType(old);
  return a.kind == b.kind && a.bits == b.bits && a.precision == b.precision && a.scale == b.scale && a.unit == b.unit;
}

/// Keeps the scale, which gives the values their meaning, and takes a precision that the physical type allows.
void mendDecimal(SchemaElement& element) {
  constexpr int kUsualLimit = 38;
  std::optional<DecimalType> decimal = annotationOf(element).decimal;
  if (!decimal || !isPrimitive(element) || fits({.decimal = decimal}, element)) return;
  decimal->precision = std::min(greatestPrecision(element), std::max(kUsualLimit, decimal->scale));
  element.logicalType = {.decimal = decimal};
  element.convertedType = ConvertedType::Decimal;
  element.precision = decimal->precision;
  element.scale = decimal->scale;
}

bool lacksRepeatedField(std::span<const SchemaElement> elements) {
  const LogicalType logical = annotationOf(elements[0]);
  const bool isCollection = (logical.list || logical.map) && elements[0].convertedType != ConvertedType::MapKeyValue;
  return isCollection && (elements.size() < 2 || elements[1].repetitionType != Repetition::Repeated);
}

SchemaElement legalized(SchemaElement element) {
  Output name;
  appendUtf8(name, element.name);
  element.name = name.view();
  if (!element.repetitionType) element.repetitionType = Repetition::Required;
  if (isPrimitive(element))
    element.numChildren.reset();
  else
    element.type.reset();
  if (element.type != FixedLenByteArray) element.typeLength.reset();
  if (element.logicalType && countMembers(*element.logicalType) == 0) element.logicalType.reset();
  mendDecimal(element);
  if (!convertedTypeFits(element) || !annotationsAgree(element)) element.convertedType.reset();
  if (!logicalTypeFits(element)) element.logicalType.reset();
  const std::optional<DecimalType> decimal = annotationOf(element).decimal;
  element.precision = decimal ? std::optional(decimal->precision) : std::nullopt;
  element.scale = decimal ? std::optional(decimal->scale) : std::nullopt;
  return element;
}

}  // namespace

std::optional<std::string> faultOfFirst(std::span<const SchemaElement> elements) {
  const SchemaElement& element = elements[0];
  if (lacksRepeatedField(elements)) return "is a list or a map without a repeated field";
  if (!element.repetitionType) return "has no repetition";
  if (element.type && !isPrimitive(element)) return "has both a physical type and fields";
  if (!element.type && element.numChildren.value_or(0) <= 0) return "has neither a physical type nor fields";
  if (element.numChildren.value_or(0) < 0) return "has a negative number of fields";
  if (!logicalTypeFits(element)) return "has a logical type that is not allowed for it";
  if (!convertedTypeFits(element)) return "has a converted type that is not allowed for it";
  if (!annotationsAgree(element)) return "has a logical and a converted type that disagree";
  return std::nullopt;
}

void legalize(std::span<SchemaElement> elements) {
  for (size_t i = 1; i < elements.size(); ++i) {
    if (lacksRepeatedField(elements.subspan(i))) {
      elements[i].logicalType.reset();
      elements[i].convertedType.reset();
    }
    elements[i] = legalized(std::move(elements[i]));
  }
}

}  // namespace floorplan
