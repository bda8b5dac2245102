#pragma once

#include "base/bytes.h"

namespace floorplan {

/// How the runs of the RLE hybrid fill their bytes. Later ones are worse.
enum class Fill : uint8_t {
  Exact,
  /// As some writers leave them: a last run that is too long or cut short, or zeros after it.
  Padded,
  Wrong,
};

Fill fillOfRuns(Bytes encoded, int width, size_t count);

}  // namespace floorplan
