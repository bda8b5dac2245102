#include "lake/iceberg_statistics.h"

#include "base/byte_reader.h"
#include "base/varint.h"
#include "lake/values.h"

namespace floorplan::lake {
namespace {

/// Each packed entry is a position among these, a field's id, and the length and bytes of a single value.
constexpr Bytes kMaps[] = {"null_value_counts", "nan_value_counts", "lower_bounds", "upper_bounds"};
enum MapKind : uint8_t { Nulls, Nans, Lower, Upper };

}  // namespace

std::string packIcebergStatistics(const AvroRecord& dataFile) {
  Output packed;
  for (size_t kind = 0; kind < std::size(kMaps); ++kind) {
    dataFile[kMaps[kind]].forEachPair([&](AvroValue key, AvroValue value) {
      const std::optional<std::string> bytes = value.singleValue();
      if (!key.integer() || !bytes) return;
      for (const uint64_t number : {uint64_t{kind}, static_cast<uint64_t>(*key.integer()), uint64_t{bytes->size()}})
        appendVarint(packed, number);
      packed += *bytes;
    });
  }
  return std::string(packed.view());
}

LoggedValues icebergValues(Bytes packed, const DeclaredField& field, const ValueType& type) {
  // Java has compared UUIDs as signed numbers, and a geometry's bounds are corners.
  const bool hasBounds = type.kind != Kind::Uuid && type.kind != Kind::Geometry;
  LoggedValues values;
  for (ByteReader reader(packed, "statistics"); !reader.rest().empty();) {
    const uint64_t kind = reader.readVarint();
    const auto id = static_cast<int64_t>(reader.readVarint());
    const Bytes bytes = reader.take(reader.readVarint());
    if (id != field.id) continue;
    if (kind <= Nans && bytes.size() == sizeof(int64_t))
      (kind == Nulls ? values.nulls : values.nans) = load<int64_t>(bytes);
    if (kind >= Lower && hasBounds) (kind == Lower ? values.min : values.max) = valueOfBytes(type, bytes);
  }
  return values;
}

}  // namespace floorplan::lake
