#pragma once

#include "scan/chunk_input.h"
#include "scan/selection.h"

namespace floorplan {

/// Extends a map by following page headers, in as few rounds of reading as it can. Each step returns false where the
/// pages are not as the footer says, and the whole chunk must be mapped.
class PageWalk {
 public:
  /// `wanted` are all the rows that will be asked for, which decide how far to read ahead.
  PageWalk(ChunkInput& input, PageMap& map, std::span<const Range> wanted, bool mustVerify)
      : input_(input), map_(map), wanted_(wanted), mustVerify_(mustVerify) {}

  /// Goes on until the page in which `row` starts is placed, or there are no more.
  Task<bool> reach(int64_t row);

 private:
  Task<bool> findNext(bool toTheEnd);
  Task<bool> placeNext();
  bool shouldVerify(bool isSeeking) const;
  bool mayBeAnotherFile() const;
  bool totalsAgree() const;
  int64_t usualPageSize() const;
  int64_t firstPageSize() const;
  std::optional<int64_t> skipTarget(bool toTheEnd) const;
  int64_t estimatedOffset(int64_t row) const;
  int64_t readAheadEnd(bool toTheEnd) const;

  ChunkInput& input_;
  PageMap& map_;
  std::span<const Range> wanted_;
  bool mustVerify_;
};

}  // namespace floorplan
