#include "scan/cell_detail.h"

#include <array>

#include "column/media_type.h"
#include "column/value_text.h"

namespace floorplan {
namespace {

std::optional<std::string> storedForm(const ValueType& type, Bytes value) {
  if (type.kind == Kind::Int96) {
    return message("Julian day ", std::to_string(load<int32_t>(value.substr(8))), " and ",
                   std::to_string(load<int64_t>(value)), " nanoseconds (INT96)");
  }
  const char* unit =
      std::array{"seconds", "milliseconds", "microseconds", "nanoseconds"}[static_cast<size_t>(type.unit)];
  switch (type.kind) {
    case Kind::Date:
      return message(std::to_string(loadInteger(value)),
                     type.width == 4 ? " (INT32, days since 1970)" : " (INT64, milliseconds since 1970)");
    case Kind::Duration: return message(std::to_string(loadInteger(value)), " (INT64, ", unit, ")");
    case Kind::Period: return message(std::to_string(loadInteger(value)), " (INT64, periods since 1970)");
    case Kind::Time:
      return message(std::to_string(loadInteger(value)), " (", type.physical, ", ", unit, " since midnight)");
    case Kind::Timestamp: return message(std::to_string(loadInteger(value)), " (INT64, ", unit, " since 1970)");
    case Kind::Decimal: {
      ValueType unscaled = type;
      unscaled.scale = 0;
      return message(valueText(unscaled, value), " (", type.physical, ", scale ", type.scale, ")");
    }
    default: return std::nullopt;
  }
}

}  // namespace

Task<CellDetail> readCellDetail(const Table& table, int64_t row, TableField cell) {
  CellDetail detail;
  const Field& root = *cell.field;
  const Field* field = root.shape == Shape::Struct ? root.child("bytes") : &root;
  const std::span groups = table.groupsOf({row, row + 1});
  if (!field || field->shape != Shape::Value || groups.empty()) co_return detail;
  const TableField wanted{cell.column, field};
  const VectorPtr vector =
      (co_await gather(table, {&wanted, 1}, RowSet::of(Range{row, row + 1}), {.purpose = Purpose::Window}))[0]
          .vectors[0];
  if (vector->isNull(0)) co_return detail;
  const ValueType& type = wanted.type(table).value();
  if (field == &root) detail.stored = storedForm(type, vector->value(0));
  if (type.kind != Kind::Binary && type.kind != Kind::Geometry) co_return detail;
  detail.bytes.emplace() += vector->value(0);
  if (const auto media = mediaTypeOf(vector->value(0)); media && media->isPicture()) detail.mediaType = media->mime;
  co_return detail;
}

}  // namespace floorplan
