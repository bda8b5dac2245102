#include "column/page_statistics.h"

#include "column/key.h"
#include "format/statistics.h"

namespace floorplan {

const Statistics* statisticsOf(const PageFrame& frame) {
  if (!frame.isData()) return nullptr;
  const std::optional<Statistics>& statistics =
      frame.isV2() ? frame.header.dataPageHeaderV2->statistics : frame.header.dataPageHeader->statistics;
  return statistics ? &*statistics : nullptr;
}

bool liesWithin(const ValueType& type, const Page& page, Bytes min, Bytes max) {
  const std::string least = keyOf(type, min);
  const std::string greatest = keyOf(type, max);
  Output scratch;
  for (size_t i = 0; i < page.valueCount; ++i) {
    const Bytes key = keyOf(type, page.value(i), scratch);
    if ((key < least || key > greatest) && !isNan(type, page.value(i))) return false;
  }
  return true;
}

}  // namespace floorplan
