#pragma once

#include "base/json_value.h"
#include "format/chunk_metadata.h"
#include "format/schema.h"

namespace floorplan {

/// The keys under which writers record what Parquet's annotations cannot say.
namespace keys {
constexpr Bytes kArrowSchema = "ARROW:schema";
constexpr Bytes kGeo = "geo";
constexpr Bytes kSparkVersion = "org.apache.spark.version";
constexpr Bytes kSparkLegacyDateTime = "org.apache.spark.legacyDateTime";
constexpr Bytes kSparkLegacyInt96 = "org.apache.spark.legacyINT96";
constexpr Bytes kSparkTimeZone = "org.apache.spark.timeZone";
}  // namespace keys

/// A key without a value gives empty text.
std::optional<Bytes> findValue(std::span<const KeyValue> metadata, Bytes key);

/// All of `metadata` that `refineSchema` depends on, as bytes to compare.
std::string refiningPart(std::span<const KeyValue> metadata);

/// Gives each field the refinement that its writer recorded, and resolves the leaves' types again. What does not parse,
/// or does not fit the stored type, is left out with a warning.
void refineSchema(Schema& schema, std::span<const KeyValue> metadata);

/// The type that Arrow's readers take a leaf for.
arrow::Type usualArrowType(const ValueType& type);

/// A field in Arrow's terms: as its writer recorded it, or else as Arrow's readers take it.
arrow::Field arrowFieldOf(const Column& column, const Field& field);

/// A CRS in one spelling, so that two files' can be compared. Longitude and latitude on WGS 84, the default, is empty.
std::string canonicalCrs(JsonValue crs, Bytes otherwise);

}  // namespace floorplan
