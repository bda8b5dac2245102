#include "query/literal.h"

#include <cmath>

#include "column/key.h"

namespace floorplan {

std::optional<std::string> storedValueOf(const ValueType& type, Bytes key) {
  if (type.comparesAsBytes()) return std::string(key);
  if (type.needsRebasing()) return std::nullopt;
  if (type.bits == 0 && type.kind != Kind::Double) return std::nullopt;
  uint64_t bits = std::byteswap(load<uint64_t>(key));
  if (type.kind == Kind::Double) {
    // There are two zeros and many NaNs.
    if (bits == keyOfDouble(0) || bits == keyOfDouble(NAN)) return std::nullopt;
    if (bits >> 63 == 0) return std::string(bytesOf(~bits));
  }
  if (type.kind != Kind::Unsigned) bits ^= uint64_t{1} << 63;
  return std::string(bytesOf(bits).substr(0, type.width));
}

}  // namespace floorplan
