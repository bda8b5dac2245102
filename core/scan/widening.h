#pragma once

#include "base/buffer.h"
#include "format/schema.h"

/// How a column is read where the files of a table give it different types.
namespace floorplan {

/// An optional leaf that holds every value of both types exactly, if there is one.
std::optional<SchemaElement> widerType(const ValueType& a, const ValueType& b);

/// A value as another type stores it: a wider one, or text.
void appendConverted(Output& out, const ValueType& from, const ValueType& to, Bytes value);

/// Whether the two store the same values in the same way, levels included.
bool isStoredAlike(const Column& a, const Column& b);

/// For each leaf, what each of `from`'s definition levels is in `to`. Nothing unless the two nest alike and `to`
/// is nullable wherever `from` is.
using LevelMaps = std::vector<std::vector<uint8_t>>;
std::optional<LevelMaps> mapLevels(const Column& from, const Column& to);

}  // namespace floorplan
