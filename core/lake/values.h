#pragma once

#include "base/json_value.h"
#include "format/value_type.h"

/// The values that a log holds, as a column of `type` stores them. Each gives nothing for what is no such value.
namespace floorplan::lake {

/// From Delta's partition values, and from the text inside JSON. A timestamp without a zone is in UTC.
std::optional<std::string> valueOfText(const ValueType& type, Bytes text);
/// From Delta's statistics, and from Iceberg's defaults, whose binary is in hex.
std::optional<std::string> valueOfJson(const ValueType& type, JsonValue json);
/// From Iceberg's single-value serialization, which may be of the type that the column had before a promotion.
std::optional<std::string> valueOfBytes(const ValueType& type, Bytes bytes);

}  // namespace floorplan::lake
