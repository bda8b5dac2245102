#pragma once

#include "lake/avro.h"
#include "lake/schema.h"

namespace floorplan::lake {

/// A manifest's counts and bounds for one data file, packed for `icebergValues`.
std::string packIcebergStatistics(const AvroRecord& dataFile);
LoggedValues icebergValues(Bytes packed, const DeclaredField& field, const ValueType& type);

}  // namespace floorplan::lake
