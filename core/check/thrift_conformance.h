#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// Holds a FileMetaData's bytes to parquet.thrift: required fields, wire types, enumerations, unions and UTF-8. Each
/// fault is the end of a sentence about the footer, and is given once.
std::vector<std::string> thriftFaultsOfFooter(Bytes footer);

}  // namespace floorplan
