#pragma once

#include "column/row_cursor.h"

namespace floorplan {

/// Takes a Variant that is not null from `row`, shredded or not, and writes it as JSON.
void appendVariant(Output& out, RowCursor& row, const Field& variant);

}  // namespace floorplan
