#pragma once

#include "base/buffer.h"

namespace floorplan {

/// Decoded values of any physical type, each as the bytes that PLAIN would store; a boolean is one byte.
struct Values {
  /// Of each value, or 0 where they vary.
  uint32_t width = 0;
  size_t count = 0;
  Output storage;
  /// Where the first value starts in `storage`, which may be a whole page that was decoded in place.
  size_t first = 0;
  /// Where widths vary: each value's start in `storage`, and one more for the end.
  Buffer<uint32_t> starts;
  /// What lies between two values: PLAIN's four bytes of length, or nothing.
  uint32_t gap = 0;

  Values() = default;
  explicit Values(uint32_t width) : width(width) {
    if (width == 0) starts.push(0);
  }

  const char* data() const { return storage.data() + first; }

  Bytes operator[](size_t index) const {
    if (width > 0) return {data() + (index * width), width};
    return {storage.data() + starts[index], starts[index + 1] - starts[index] - gap};
  }

  /// For values that are being built, not decoded in place.
  void push(Bytes value) {
    storage += value;
    endValue();
  }
  /// Ends a value that has been written straight to `storage`.
  void endValue() {
    if (width == 0) starts.push(static_cast<uint32_t>(storage.size()));
    ++count;
  }

  size_t memory() const { return storage.memory() + starts.memory(); }
};

}  // namespace floorplan
