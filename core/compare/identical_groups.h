#pragma once

#include "compare/compared_columns.h"

namespace floorplan::compare {

/// Two row groups, of either table, that have the same fingerprint hold the same rows in these columns, so neither
/// needs decoding. Without `readsPages` it comes from the footer alone, and only tells which groups are worth reading.
/// Empty where a group's rows are more than its bytes: with deleted rows, a converted type, or encryption.
Task<std::string> fingerprintGroup(const ComparedColumns& columns, const Group& group, bool readsPages);

}  // namespace floorplan::compare
