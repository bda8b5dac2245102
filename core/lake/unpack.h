#pragma once

#include "codec/decoder.h"

namespace floorplan::lake {

/// All that `input` unpacks to. Fails with `log-damaged`, or with `too-large` past `room` bytes.
Output unpackAll(Decoder& decoder, Bytes input, int64_t room);

}  // namespace floorplan::lake
