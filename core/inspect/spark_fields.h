#pragma once

#include <map>

#include "base/json_value.h"
#include "format/file.h"

namespace floorplan {

struct SparkField {
  /// As Spark prints it: `array<struct<x:double>>`.
  std::string type;
  /// A column's comment is under `comment`.
  arrow::Metadata metadata;
};

/// What Spark's schema in a file's metadata says of the file's columns, and of their structs' fields at any depth.
class SparkFields {
 public:
  explicit SparkFields(const File& file);

  const SparkField* find(const Field& field) const;

 private:
  void noteField(const Field& field, JsonValue entry);
  void noteInside(const Field& field, JsonValue type);

  std::map<const Field*, SparkField> fields_;
};

}  // namespace floorplan
