#pragma once

#include "base/buffer.h"
#include "column/time_text.h"
#include "format/value_type.h"

/// The one spelling of a value, for the page, the library and the exports.
namespace floorplan {

void appendValue(Output& out, const ValueType& type, Bytes value);
std::string valueText(const ValueType& type, Bytes value);
/// The same cut to about `size` bytes, with an ellipsis if it was.
std::string shortValueText(const ValueType& type, Bytes value, size_t size = 200);

/// Whether a value's text stands without quotes in JSON: a boolean or a finite number.
bool isBare(const ValueType& type, Bytes text);
void appendJsonValue(Output& out, const ValueType& type, Bytes value);

}  // namespace floorplan
