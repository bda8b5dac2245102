#pragma once

#include <map>
#include <span>

#include "column/variant.h"
#include "format/value_type.h"

namespace floorplan {

/// Writes the Variant binary encoding. One serves the values of one row, whose metadata it adds names to if need be.
class VariantWriter {
 public:
  /// Encoded values by their names, in the order that an object must have.
  using Fields = std::map<Bytes, std::string>;

  explicit VariantWriter(Bytes metadata);

  static std::string null() { return {'\0'}; }
  static std::string primitive(const ValueType& type, Bytes value);
  static std::string array(std::span<const std::string> items);
  std::string object(const Fields& fields);

  Fields fieldsOf(Bytes object);
  std::string metadata() const;

 private:
  Bytes metadata_;
  VariantReader reader_;
  std::vector<Bytes> names_;
  std::map<Bytes, uint32_t> ids_;
};

}  // namespace floorplan
