#pragma once

#include <optional>

#include "base/bytes.h"

namespace floorplan {

struct PictureSize {
  int64_t width = 0;
  int64_t height = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "width", self.width);
    f(2, "height", self.height);
  }
};

/// In pixels as they are stored, before any turn that EXIF asks for. It lets the host refuse a small file that would
/// take gigabytes to decode. Nothing unless the bytes are a picture whose header is whole.
std::optional<PictureSize> pictureSizeOf(Bytes bytes);

}  // namespace floorplan
