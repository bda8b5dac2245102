#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"

namespace floorplan {

/// The elements of a file's schema, depth first and without the root: `SchemaNode[]`.
void writeSchemaNodes(JsonWriter& json, const Inspected& inspected);

/// As a Parquet message spells it: `TIMESTAMP(MICROS,true)`. Empty for a type that is not known.
std::string logicalTypeText(const LogicalType& type);
std::string_view repetitionText(const SchemaElement& element);

inline int childCountOf(const SchemaElement& element) { return std::max(element.numChildren.value_or(0), 0); }
inline bool isLeafElement(const SchemaElement& element) { return element.type && childCountOf(element) == 0; }

}  // namespace floorplan
