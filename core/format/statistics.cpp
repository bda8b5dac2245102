#include "format/statistics.h"

#include <charconv>
#include <cmath>

namespace floorplan {
namespace {

/// The legacy fields were compared as signed numbers or signed bytes, whatever the type.
bool legacyOrderIsRight(const ValueType& type) {
  const bool isBytes = type.physical == PhysicalType::ByteArray || type.physical == PhysicalType::FixedLenByteArray;
  return !isBytes && type.kind != Kind::Unsigned;
}

/// Before 1.8, parquet-mr reused the buffers that its binary statistics pointed into.
bool corruptsBinaryStatistics(Bytes writer) {
  constexpr Bytes kPrefix = "parquet-mr version 1.";
  int minor = 0;
  if (!writer.starts_with(kPrefix)) return writer == "parquet-mr";
  std::from_chars(writer.data() + kPrefix.size(), writer.data() + writer.size(), minor);
  return minor < 8;
}

bool writerGetsBoundsWrong(const Chunk& chunk) {
  const Bytes writer = chunk.file->footer().meta.createdBy.value_or("");
  const ValueType& type = chunk.leaf().type;
  // Polars, and Arrow before version 4, compare such numbers as unsigned bytes, which puts the negative ones last.
  const bool isNumberInBytes = type.isNumber() && type.physical == PhysicalType::FixedLenByteArray;
  if (isNumberInBytes && (writer.starts_with("Polars") || writer.starts_with("parquet-cpp version"))) return true;
  // It has dictionaries only for categoricals, whose bounds follow the order of their categories.
  return writer.starts_with("fastparquet") && chunk.mayUseDictionary();
}

std::string_view doubtAboutOrder(const Chunk& chunk) {
  const ValueType& type = chunk.leaf().type;
  const auto& orders = chunk.file->footer().meta.columnOrders;
  const bool hasOrder = orders && std::cmp_less(chunk.leafIndex, orders->size());
  const ColumnOrder order = hasOrder ? (*orders)[chunk.leafIndex] : ColumnOrder{.typeOrder = Tag{}};
  if (type.kind == Kind::Interval || type.kind == Kind::Geometry) return "the type has no defined order";
  if (writerGetsBoundsWrong(chunk)) return "this writer is known to get them wrong for such a column";
  if (type.kind == Kind::Int96) return order.int96TimestampOrder ? "" : "INT96 has no defined order";
  if (!order.typeOrder && !(order.ieee754TotalOrder && type.isFloat())) return "the column's order is unknown";
  return "";
}

std::string_view doubtAboutLegacy(const Chunk& chunk, Bytes min, Bytes max) {
  if (legacyOrderIsRight(chunk.leaf().type)) return "";
  if (corruptsBinaryStatistics(chunk.file->footer().meta.createdBy.value_or("")))
    return "this writer is known to get them wrong";
  return min == max ? "" : "they follow the legacy signed order";
}

std::string_view doubtAboutValues(const ValueType& type, Bytes min, Bytes max) {
  // Writers may shorten bounds of bytes, even fixed-length ones, and still bound the values.
  const bool anyLength = type.kind >= Kind::String && type.kind != Kind::Uuid;
  const auto fits = [&](Bytes bound) {
    return anyLength || (type.width == 0 ? !bound.empty() : bound.size() == type.width);
  };
  if (!fits(min) || !fits(max)) return "they are not the size of a value";
  return isNan(type, min) || isNan(type, max) ? "one of them is NaN" : "";
}

}  // namespace

bool isNan(const ValueType& type, Bytes value) {
  if (type.kind == Kind::Float16) return (load<uint16_t>(value) & 0x7FFF) > 0x7C00;
  if (type.kind == Kind::Float) return std::isnan(load<float>(value));
  return type.kind == Kind::Double && std::isnan(load<double>(value));
}

Bounds boundsOf(const Chunk& chunk, const Statistics& statistics) {
  const auto count = [](std::optional<int64_t> claimed) { return claimed >= 0 ? claimed : std::nullopt; };
  Bounds bounds{.nulls = count(statistics.nullCount), .nans = count(statistics.nanCount)};
  const bool isLegacy = !statistics.minValue || !statistics.maxValue;
  const std::optional<Bytes> min = isLegacy ? statistics.min : statistics.minValue;
  const std::optional<Bytes> max = isLegacy ? statistics.max : statistics.maxValue;
  if (!min || !max) return bounds;
  bounds.doubt = doubtAboutOrder(chunk);
  if (bounds.doubt.empty() && isLegacy) bounds.doubt = doubtAboutLegacy(chunk, *min, *max);
  if (bounds.doubt.empty()) bounds.doubt = doubtAboutValues(chunk.leaf().type, *min, *max);
  if (!bounds.doubt.empty()) return bounds;
  bounds.min = min;
  bounds.max = max;
  return bounds;
}

}  // namespace floorplan
