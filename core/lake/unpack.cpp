#include "lake/unpack.h"

#include "base/finding.h"
#include "base/limits.h"

namespace floorplan::lake {

Output unpackAll(Decoder& decoder, Bytes input, int64_t room) {
  Output out;
  for (std::pair<size_t, size_t> before; before != std::pair(input.size(), out.size());) {
    before = {input.size(), out.size()};
    decoder.decode(input, true, out);
    if (decoder.hasFailed()) fail(Cause::LogDamaged, "Its compressed bytes are damaged.");
    if (std::cmp_greater(out.size(), room))
      fail(Cause::TooLarge, "It unpacks to over the limit of ", ByteSize{limits::kLogFileBytes}, ".");
  }
  return out;
}

}  // namespace floorplan::lake
