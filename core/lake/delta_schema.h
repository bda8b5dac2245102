#pragma once

#include "lake/schema.h"

namespace floorplan::lake {

/// From a `schemaString` and the column mapping mode. Fails with `log-damaged` or `unsupported`.
TableSchema parseDeltaSchema(Bytes json, Bytes mappingMode);

}  // namespace floorplan::lake
