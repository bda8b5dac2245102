#pragma once

#include "encoding/values.h"
#include "format/value_type.h"

/// The order of values, as DuckDB has it: NaN equals itself and is above every number, and the two zeros are equal.
/// A key is bytes that compare as the value does. Most types also have a numeric key, which is the same eight bytes.
namespace floorplan {

bool hasNumericKey(const ValueType& type);
uint64_t numericKey(const ValueType& type, Bytes value);
/// The numeric keys of `count` values of a fixed width, which lie side by side.
void numericKeys(const ValueType& type, const char* values, size_t count, uint64_t* keys);
/// The same for any width, from the value at `first`.
void numericKeys(const ValueType& type, const Values& values, size_t first, size_t count, uint64_t* keys);

inline uint64_t keyOfSigned(int64_t number) { return static_cast<uint64_t>(number) ^ (uint64_t{1} << 63); }
uint64_t keyOfDouble(double number);
inline std::string keyBytes(uint64_t key) { return std::string(bytesOf(std::byteswap(key))); }

/// The length of the keys of a decimal that has no numeric key: two's complement with the sign bit flipped.
size_t wideKeySize(const ValueType& type);

/// Points into `value` or `scratch`.
Bytes keyOf(const ValueType& type, Bytes value, Output& scratch);
std::string keyOf(const ValueType& type, Bytes value);

/// A number's value, or a time's in its own unit, as nearly as a double can hold it.
double asDouble(const ValueType& type, Bytes value);

}  // namespace floorplan
