#include "encoding/run_fill.h"

#include "base/byte_reader.h"
#include "encoding/bit_packing.h"

namespace floorplan {
namespace {

Fill followRuns(ByteReader reader, int width, size_t count) {
  Fill fill = Fill::Exact;
  for (uint64_t left = count; left > 0;) {
    if (reader.rest().empty()) return Fill::Wrong;
    const uint64_t header = reader.readVarint();
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = std::min<uint64_t>(header >> 1, UINT32_MAX) * (isPacked ? 8 : 1);
    const uint64_t used = std::min(length, left);
    const uint64_t size = packedSize(isPacked ? length : 1, width);
    if (length == 0 || reader.rest().size() < packedSize(isPacked ? used : 1, width)) return Fill::Wrong;
    if (length - used >= (isPacked ? 8 : 1) || size > reader.rest().size()) fill = Fill::Padded;
    reader.take(std::min<uint64_t>(size, reader.rest().size()));
    left -= used;
  }
  if (reader.rest().empty()) return fill;
  return allZero(reader.rest()) ? Fill::Padded : Fill::Wrong;
}

}  // namespace

Fill fillOfRuns(Bytes encoded, int width, size_t count) {
  return attempt([&] { return followRuns({encoded, "runs"}, width, count); }).value_or(Fill::Wrong);
}

}  // namespace floorplan
