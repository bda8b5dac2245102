#pragma once

#include "format/schema.h"

namespace floorplan {

using SharedColumn = std::shared_ptr<const Column>;

/// A column that has the fields of both, under `a`'s spelling of their names, and types that hold the values of both.
/// Null if they conflict.
SharedColumn uniteTypes(const SharedColumn& a, const SharedColumn& b);

/// The same column, able to be null.
SharedColumn madeNullable(const Column& column);

/// A field of a column's structs, as a column of its own that can be null.
SharedColumn columnOfField(const Column& column, const Field& field, std::string name);

/// The same column, with its days in the Gregorian calendar.
SharedColumn withModernCalendar(const Column& column);

}  // namespace floorplan
