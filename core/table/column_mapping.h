#pragma once

#include "format/schema.h"

namespace floorplan {

/// How the leaves that a file stores become those of a table's column, which may have more fields and more nulls.

/// The stored leaf behind one of the table's.
struct LeafSource {
  int leaf = 0;
  /// What each of the stored definition levels is in the table.
  std::vector<uint8_t> definitions;
  /// A field that the file lacks takes its rows' shape from a sibling, without the entries that repeat more deeply.
  uint8_t maxRepetition = 0;
};

/// A source for each leaf of `to`. Nothing unless `to` has every field of `from`, and is nullable wherever it must be.
std::optional<std::vector<LeafSource>> mapLeaves(const Column& from, const Column& to);

/// Whether the two store the same values in the same way, levels included.
bool isStoredAlike(const Column& a, const Column& b);

/// Whether the field has Arrow's null type, which stands in for any other.
bool isAlwaysNull(const Column& column, const Field& field);

/// The field of `other` that is the same as `child` of `parent`. Names match in any letter case, unless one of the two
/// structs has both spellings.
const Field* counterpart(const Field& parent, const Field& child, const Field& other);

}  // namespace floorplan
