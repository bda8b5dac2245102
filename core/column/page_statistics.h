#pragma once

#include "column/page.h"

namespace floorplan {

/// The statistics in a data page's header, or null.
const Statistics* statisticsOf(const PageFrame& frame);

/// Whether every value of a page lies between two bounds, which must be the size of a value. NaN is never outside.
bool liesWithin(const ValueType& type, const Page& page, Bytes min, Bytes max);

}  // namespace floorplan
