#pragma once

#include <string>

#include <memory>
#include "arrow/schema.h"
#include "format/enums.h"

/// The schema's structs in parquet.thrift. A union is a struct of optionals.
namespace floorplan {

/// A union's member that holds nothing.
struct Tag {
  void fields(this auto&, auto&&) {}
};

struct DecimalType {
  int32_t scale = 0;
  int32_t precision = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "scale", self.scale);
    f(2, "precision", self.precision);
  }
};

struct TimeUnitUnion {
  std::optional<Tag> millis;
  std::optional<Tag> micros;
  std::optional<Tag> nanos;

  void fields(this auto& self, auto&& f) {
    f(1, "MILLIS", self.millis);
    f(2, "MICROS", self.micros);
    f(3, "NANOS", self.nanos);
  }
};

/// TIME and TIMESTAMP alike.
struct TimeType {
  bool isAdjustedToUTC = false;
  TimeUnitUnion unit;

  void fields(this auto& self, auto&& f) {
    f(1, "isAdjustedToUTC", self.isAdjustedToUTC);
    f(2, "unit", self.unit);
  }
};

struct IntType {
  int8_t bitWidth = 0;
  bool isSigned = false;

  void fields(this auto& self, auto&& f) {
    f(1, "bitWidth", self.bitWidth);
    f(2, "isSigned", self.isSigned);
  }
};

struct VariantType {
  std::optional<int8_t> specificationVersion;

  void fields(this auto& self, auto&& f) { f(1, "specification_version", self.specificationVersion); }
};

/// GEOMETRY and GEOGRAPHY alike.
struct SpatialType {
  std::optional<std::string> crs;
  std::optional<EdgeAlgorithm> algorithm;

  void fields(this auto& self, auto&& f) {
    f(1, "crs", self.crs);
    f(2, "algorithm", self.algorithm);
  }
};

struct LogicalType {
  std::optional<Tag> string;
  std::optional<Tag> map;
  std::optional<Tag> list;
  std::optional<Tag> enumeration;
  std::optional<DecimalType> decimal;
  std::optional<Tag> date;
  std::optional<TimeType> time;
  std::optional<TimeType> timestamp;
  std::optional<IntType> integer;
  std::optional<Tag> unknown;
  std::optional<Tag> json;
  std::optional<Tag> bson;
  std::optional<Tag> uuid;
  std::optional<Tag> float16;
  std::optional<VariantType> variant;
  std::optional<SpatialType> geometry;
  std::optional<SpatialType> geography;
  std::optional<Tag> file;

  void fields(this auto& self, auto&& f) {
    f(1, "STRING", self.string);
    f(2, "MAP", self.map);
    f(3, "LIST", self.list);
    f(4, "ENUM", self.enumeration);
    f(5, "DECIMAL", self.decimal);
    f(6, "DATE", self.date);
    f(7, "TIME", self.time);
    f(8, "TIMESTAMP", self.timestamp);
    f(10, "INTEGER", self.integer);
    f(11, "UNKNOWN", self.unknown);
    f(12, "JSON", self.json);
    f(13, "BSON", self.bson);
    f(14, "UUID", self.uuid);
    f(15, "FLOAT16", self.float16);
    f(16, "VARIANT", self.variant);
    f(17, "GEOMETRY", self.geometry);
    f(18, "GEOGRAPHY", self.geography);
    f(19, "FILE", self.file);
  }
};

/// What a writer recorded of a field beside Parquet's own annotation.
struct Refinement {
  std::shared_ptr<const arrow::Field> arrow;
  /// Set where the field is WKB that `geo` or GeoArrow names, and where a geometry's own annotation has a CRS.
  std::optional<std::string> crs;
  bool isSpherical = false;
  /// Its days are counted as Spark before 3.0 counted them: in the Julian calendar until October 1582.
  bool hasLegacyCalendar = false;
};

struct SchemaElement {
  std::optional<PhysicalType> type;
  std::optional<int32_t> typeLength;
  std::optional<Repetition> repetitionType;
  std::string name;
  std::optional<int32_t> numChildren;
  std::optional<ConvertedType> convertedType;
  std::optional<int32_t> scale;
  std::optional<int32_t> precision;
  std::optional<int32_t> fieldId;
  std::optional<LogicalType> logicalType;
  /// This is no part of the Thrift struct. It comes from the key-value metadata, and is written back there.
  Refinement refinement;

  void fields(this auto& self, auto&& f) {
    f(1, "type", self.type);
    f(2, "type_length", self.typeLength);
    f(3, "repetition_type", self.repetitionType);
    f(4, "name", self.name);
    f(5, "num_children", self.numChildren);
    f(6, "converted_type", self.convertedType);
    f(7, "scale", self.scale);
    f(8, "precision", self.precision);
    f(9, "field_id", self.fieldId);
    f(10, "logicalType", self.logicalType);
  }
};

}  // namespace floorplan
