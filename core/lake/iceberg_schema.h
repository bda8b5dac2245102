#pragma once

#include "lake/schema.h"

namespace floorplan::lake {

/// From a schema's JSON, and that of the name mapping, which may be empty. Fails with `log-damaged` or `unsupported`.
TableSchema parseIcebergSchema(Bytes json, Bytes nameMapping);

}  // namespace floorplan::lake
