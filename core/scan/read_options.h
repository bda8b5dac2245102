#pragma once

#include <cstddef>
#include <cstdint>

namespace floorplan {

enum class Purpose : uint8_t {
  /// The rows are used at once, where they lie.
  Scan,
  /// The rows are held until others are read, so a few from a large page are copied out of it.
  Gather,
  /// The same for the screen, whose pages are also kept for the next window.
  Window,
};

struct ReadOptions {
  /// What cannot be read is lost, not a failure.
  bool salvage = false;
  Purpose purpose = Purpose::Scan;
  /// The values of a large page may be cut to about this many bytes, for a preview.
  size_t longestValue = SIZE_MAX;
};

}  // namespace floorplan
