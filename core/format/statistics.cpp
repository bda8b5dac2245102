#include "format/statistics.h"

#include <charconv>
#include <cmath>
#include "base/calendar.h"

namespace floorplan {
namespace {

/// The legacy fields were compared as signed numbers or signed bytes, whatever the type.
bool legacyOrderIsRight(const ValueType& type) {
  const bool isBytes = type.physical == PhysicalType::ByteArray || type.physical == PhysicalType::FixedLenByteArray;
  return !isBytes && type.kind != Kind::Unsigned;
}

/// The program that wrote a file, from `created_by`: "parquet-mr version 1.8.1 (build 4aba4da)".
class Writer {
 public:
  explicit Writer(const Chunk& chunk) : text_(chunk.file->footer().meta.createdBy.value_or("")) {}

  bool is(Bytes name) const { return text_.starts_with(name); }

  /// One that gives no version is taken for the oldest.
  bool isBefore(Bytes name, int major, int minor = 0) const {
    if (text_.substr(0, text_.find(' ')) != name) return false;
    std::pair version(0, 0);
    const char* end = text_.data() + text_.size();
    const char* dot =
        std::from_chars(text_.data() + std::min(text_.find_first_of("0123456789"), text_.size()), end, version.first)
            .ptr;
    if (dot != end) std::from_chars(dot + 1, end, version.second);
    return version < std::pair(major, minor);
  }

  /// Arrow's C++ library called itself parquet-cpp until version 4.
  bool isArrowBefore(int major) const { return is("parquet-cpp version") || isBefore("parquet-cpp-arrow", major); }

 private:
  Bytes text_;
};

bool writerGetsBoundsWrong(const Chunk& chunk) {
  const Writer writer(chunk);
  const ValueType& type = chunk.leaf().type;
  const bool isBytes = type.physical == PhysicalType::ByteArray || type.physical == PhysicalType::FixedLenByteArray;
  // It reused the buffers that its bounds pointed into.
  if (isBytes && writer.isBefore("parquet-mr", 1, 8)) return true;
  // They compare such numbers as unsigned bytes, which puts the negative ones last.
  if (isBytes && type.isNumber() && (writer.is("Polars") || writer.isArrowBefore(4))) return true;
  // A NaN spoils a page's bounds, and the chunk's then leave that page out. Polars once went by the name of Arrow2.
  const bool losesPagesWithNan = writer.is("Polars") || writer.is("Arrow2") || writer.isBefore("parquet-mr", 1, 10) ||
                                 writer.isBefore("parquet-cpp", 1, 4) || writer.isBefore("impala", 3);
  if (type.isFloat() && losesPagesWithNan) return true;
  // A categorical's bounds came from the first of its batches alone.
  if (chunk.leaf().isCategorical && writer.isArrowBefore(12)) return true;
  // It has dictionaries only for categoricals, whose bounds follow the order of their categories.
  return writer.is("fastparquet") && chunk.mayUseDictionary();
}

/// These counted the nulls of a categorical's dictionary, which has none, and not those of its rows.
bool writerMissesNulls(const Chunk& chunk) {
  const Writer writer(chunk);
  return chunk.leaf().isCategorical && (writer.isArrowBefore(7) || writer.is("Arrow2"));
}

std::optional<ColumnOrder> orderOf(const Chunk& chunk) {
  const auto& orders = chunk.file->footer().meta.columnOrders;
  if (!orders || std::cmp_greater_equal(chunk.leafIndex, orders->size())) return std::nullopt;
  return (*orders)[chunk.leafIndex];
}

std::string_view doubtAboutOrder(const Chunk& chunk, bool isLegacy, bool isOneValue) {
  const ValueType& type = chunk.leaf().type;
  const std::optional<ColumnOrder> order = orderOf(chunk);
  if (type.kind == Kind::Interval || type.kind == Kind::Geometry) return "the type has no defined order";
  if (writerGetsBoundsWrong(chunk)) return "this writer is known to get them wrong for such a column";
  if (type.kind == Kind::Int96) return order && order->int96TimestampOrder ? "" : "INT96 has no defined order";
  if (isLegacy) return legacyOrderIsRight(type) || isOneValue ? "" : "they follow the legacy signed order";
  if (!order) return "the footer has no column orders, which leaves their order undefined";
  return order->typeOrder || (order->ieee754TotalOrder && type.isFloat()) ? "" : "the column's order is unknown";
}

/// In Spark's legacy calendar, the end of February in a century's last year may be the same day as 1 March. The times
/// of those two days then lose their order.
bool isOnRepeatedDay(const ValueType& type, Bytes bound) {
  if (!type.hasLegacyCalendar || type.kind == Kind::Date) return false;
  if (type.kind == Kind::Int96) return true;
  const int64_t days = FloorDivision(load<int64_t>(bound), kSecondsPerDay * ticksPerSecond(type.unit)).quotient;
  return rebaseLegacyDays(days + 1) - rebaseLegacyDays(days - 1) < 2;
}

std::string_view doubtAboutValues(const ValueType& type, Bytes min, Bytes max) {
  // Writers may shorten bounds of bytes, even fixed-length ones, and still bound the values.
  const bool anyLength = type.comparesAsBytes() && type.kind != Kind::Uuid;
  const auto fits = [&](Bytes bound) {
    return anyLength || (type.width == 0 ? !bound.empty() : bound.size() == type.width);
  };
  if (!fits(min) || !fits(max)) return "they are not the size of a value";
  if (isOnRepeatedDay(type, min) || isOnRepeatedDay(type, max)) return "the legacy calendar repeats that day";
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
  if (writerMissesNulls(chunk)) bounds.nulls.reset();
  // The legacy fields have an order of their own, which holds without column orders.
  const bool isLegacy =
      !statistics.minValue || !statistics.maxValue || (!orderOf(chunk) && statistics.min && statistics.max);
  const std::optional<Bytes> min = isLegacy ? statistics.min : statistics.minValue;
  const std::optional<Bytes> max = isLegacy ? statistics.max : statistics.maxValue;
  if (!min || !max) return bounds;
  bounds.doubt = doubtAboutOrder(chunk, isLegacy, min == max);
  if (bounds.doubt.empty()) bounds.doubt = doubtAboutValues(chunk.leaf().type, *min, *max);
  if (!bounds.doubt.empty()) return bounds;
  bounds.min = min;
  bounds.max = max;
  return bounds;
}

}  // namespace floorplan
