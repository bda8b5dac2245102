#pragma once

#include "write/key_values.h"

namespace floorplan {

/// The schema of an Arrow export. It has the table's types, in the layouts that every Arrow reader takes.
/// `int96Units` are what each column's INT96 is written in, since no one unit of Arrow's has both its reach and its
/// precision.
arrow::Schema arrowSchemaOf(const Projection& projection, std::span<const TimeUnit> int96Units);

/// The table's own metadata for that schema: that of pandas, GeoParquet and Hugging Face.
arrow::Metadata arrowMetadataOf(const Table& table, const Projection& projection, WrittenRows rows);

/// For each column nanoseconds, or microseconds if an INT96 among these rows lies beyond their reach.
Task<std::vector<TimeUnit>> chooseInt96Units(const Table& table, const Projection& projection,
                                             std::span<const Range> rows);

}  // namespace floorplan
