#pragma once

#include "base/buffer.h"
#include "format/value_type.h"

/// How a value is read where a Delta or Iceberg table gives its column another type than the file does. The table's
/// type decides what the value means: bytes may be text, and a timestamp may be in UTC, whatever the file says.
namespace floorplan {

bool canPromote(const ValueType& from, const ValueType& to);
/// Whether the stored bytes are already what `to` would store, and have the same order.
bool isStoredAs(const ValueType& from, const ValueType& to);
/// Fails with `schema-drift` if `to` cannot hold the value. A time that is finer than `to` is rounded down.
void appendPromoted(Output& out, const ValueType& from, const ValueType& to, Bytes value);

/// Appends an integer, a decimal's digits or a count of ticks as `type` stores it. Returns false if it does not fit.
bool appendExact(Output& out, const ValueType& type, __int128 number);

}  // namespace floorplan
