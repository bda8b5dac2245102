#pragma once

#include "compare/compared_columns.h"

namespace floorplan::compare {

/// Two row groups, of either table, that have the same fingerprint hold the same rows in these columns, so neither
/// needs decoding. Without `readsPages` it comes from the footer alone, and only tells which groups are worth reading.
/// It covers the types, the partition values and the deleted rows too. Empty for a file that is encrypted or rebuilt.
Task<std::string> fingerprintGroup(const ComparedColumns& columns, const Group& group, bool readsPages);

}  // namespace floorplan::compare
