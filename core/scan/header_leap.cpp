#include "scan/header_leap.h"

#include <algorithm>

namespace floorplan {
namespace {

Task<> followHeaders(const Source& source, Range stretch, bool startsWithHeader, std::vector<PageFrame>& frames) {
  int64_t at = stretch.start;
  if (!startsWithHeader) {
    ReadAhead input(source);
    const std::optional<PageFrame> first = co_await findPageHeader(input, stretch, source.size());
    at = first ? first->bytes.start : stretch.end;
  }
  while (at < stretch.end) {
    ReadAhead input(source);
    auto frame = co_await readPageHeader(input, at, at);
    if (!frame) break;
    at = frame->bytes.end;
    frames.push_back(frame->withoutStatistics());
  }
}

}  // namespace

Task<std::vector<PageFrame>> leapOverPages(const Source& source, Range bytes, int64_t usualPageSize) {
  // A search reads about a page, which costs as much as a few steps.
  constexpr int64_t kPagesForEachSearch = 32;
  const int64_t stretches = std::clamp<int64_t>(bytes.size() / usualPageSize / kPagesForEachSearch, 1, 16);
  std::vector<PageFrame> frames;
  Tasks walks;
  for (int64_t i = 0; i < stretches; ++i) {
    const Range stretch = Range{bytes.size() / stretches * i, bytes.size() / stretches * (i + 1)}.shifted(bytes.start);
    walks.push_back(followHeaders(source, stretch, i == 0, frames));
  }
  co_await whenAll(std::move(walks));
  co_return frames;
}

}  // namespace floorplan
