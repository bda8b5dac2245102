#pragma once

#include "format/file.h"

namespace floorplan {

/// Statistics as far as they can be believed.
struct Bounds {
  /// As decoded values. No value lies outside them, but for NaN.
  std::optional<Bytes> min;
  std::optional<Bytes> max;
  std::optional<int64_t> nulls;
  std::optional<int64_t> nans;
  /// Why the writer's min and max were left out, if it gave any.
  std::string_view doubt;
};

/// Applies the specification's rules on sort orders, and what is known of old writers, to statistics of `chunk` or of
/// one of its pages.
Bounds boundsOf(const Chunk& chunk, const Statistics& statistics);
inline Bounds boundsOf(const Chunk& chunk) {
  return chunk.meta.statistics ? boundsOf(chunk, *chunk.meta.statistics) : Bounds{};
}

bool isNan(const ValueType& type, Bytes value);

}  // namespace floorplan
