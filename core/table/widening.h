#pragma once

#include "base/buffer.h"
#include "format/schema.h"

namespace floorplan {

/// How a value is read where the files of a table give its column different types.

/// The most digits that 128 bits hold.
constexpr int kWidestDecimal = 38;

/// The integer behind a value: a decimal's digits, or a time's ticks. An INT96 gives nanoseconds.
__int128 exactValue(const ValueType& type, Bytes value);

/// An optional leaf that can hold the values of both types, if there is one.
std::optional<SchemaElement> widerType(const ValueType& a, const ValueType& b);

/// Whether only some values of `from` are exact in `to`, so that a file's bounds must show that it has no others.
bool needsProof(const ValueType& from, const ValueType& to);

/// Whether every value from `min` to `max` is exact in `to`.
bool fitsExactly(const ValueType& from, const ValueType& to, Bytes min, Bytes max);

/// A value as another type stores it: a wider one, or text. Fails with `schema-drift` rather than change it.
void appendConverted(Output& out, const ValueType& from, const ValueType& to, Bytes value);

}  // namespace floorplan
