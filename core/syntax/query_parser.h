#pragma once

#include "syntax/syntax.h"

namespace floorplan::sql {

/// One SELECT statement. Fails with `bad-query`, placed in the text.
Query parseQuery(Bytes text);

}  // namespace floorplan::sql
