#include "api/call.h"

namespace floorplan {

Operations inspectOperations() { return {}; }

}  // namespace floorplan
