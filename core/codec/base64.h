#pragma once

#include <optional>
#include <string>

#include "base/buffer.h"

namespace floorplan {

std::optional<Output> decodeBase64(Bytes text);
std::string encodeBase64(Bytes bytes);

}  // namespace floorplan
