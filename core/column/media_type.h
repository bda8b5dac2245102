#pragma once

#include <optional>

#include "base/bytes.h"

namespace floorplan {

/// A kind of file that a binary value may hold.
struct MediaType {
  /// What people call it: `PNG`.
  Bytes name;
  Bytes extension;
  /// As IANA has it, where it has one. Only what browsers draw is under `image/`.
  Bytes mime = "application/octet-stream";

  bool isPicture() const { return mime.starts_with("image/"); }
};

/// Judges by the first bytes alone, so the rest may still not decode. SVG is left out, since it can hold a script.
std::optional<MediaType> mediaTypeOf(Bytes bytes);

}  // namespace floorplan
