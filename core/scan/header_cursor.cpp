#include "scan/header_cursor.h"

#include <algorithm>

namespace floorplan {

void HeaderCursor::seek(int64_t offset, size_t dataPages) {
  offset_ = offset;
  dataPages_ = dataPages;
}

void HeaderCursor::advance(const PageFrame& frame) {
  offset_ = frame.bytes.end;
  if (!frame.isData()) return;
  ++dataPages_;
  lastPageSize_ = frame.bytes.size();
}

Task<HeaderResult> HeaderCursor::peek(int64_t span) {
  const bool skips = skipsPagesOf(lastPageSize_);
  if (skips) co_await prefetch(end_, lastPageSize_);
  co_return co_await peekReadingTo(skips ? offset_ : std::min(offset_ + span, end_ + kLookPast));
}

Task<HeaderResult> HeaderCursor::peekReadingTo(int64_t until) {
  if (auto known = prefetched_.extract(offset_)) co_return std::move(known.mapped());
  co_return co_await readPageHeader(input_, offset_, until, {cipher_, static_cast<int>(dataPages_)});
}

Task<> HeaderCursor::prefetchPart(Range part, bool startsWithHeader) {
  int64_t at = part.start;
  if (!startsWithHeader) {
    ReadAhead input(source_);
    const std::optional<PageFrame> first = co_await findPageHeader(input, part, source_.size());
    at = first ? first->bytes.start : part.end;
  }
  while (at < part.end) {
    ReadAhead input(source_);
    const HeaderResult frame = co_await readPageHeader(input, at, at);
    if (!frame) break;
    prefetched_.emplace(at, frame->withoutStatistics());
    at = frame->bytes.end;
  }
}

Task<> HeaderCursor::prefetch(int64_t end, int64_t usualPageSize) {
  // A search reads about a page, which costs as much as a few steps from header to header.
  constexpr int64_t kPagesForEachSearch = 32;
  constexpr int64_t kMostSearches = 16;
  const Range bytes = Range{offset_, end}.within({0, source_.size()});
  const int64_t parts = std::min(bytes.size() / usualPageSize / kPagesForEachSearch, kMostSearches);
  if (cipher_ || offset_ < prefetchedTo_ || parts < 2) co_return;
  prefetchedTo_ = bytes.end;
  const int64_t partSize = bytes.size() / parts;
  Tasks walks;
  for (int64_t i = 0; i < parts; ++i)
    walks.push_back(prefetchPart(Range{0, partSize}.shifted(bytes.start + (i * partSize)), i == 0));
  co_await whenAll(std::move(walks));
}

Task<bool> HeaderCursor::leadsPastCursor(int64_t next, PageKinds kinds) {
  while (next < end_) {
    const HeaderResult frame = co_await readPageHeader(input_, next, next);
    if (!frame || (kinds == PageKinds::DataOnly && !frame->isData())) co_return false;
    if (next > offset_) break;
    next = frame->bytes.end;
  }
  co_return true;
}

Task<int64_t> HeaderCursor::findNextPage(int64_t from, int64_t limit, PageKinds kinds) {
  while (const std::optional<PageFrame> frame = co_await findPageHeader(input_, {from, end_}, limit)) {
    const bool isWanted = frame->bytes.start != offset_ && (kinds == PageKinds::Any || frame->isData());
    if (isWanted && co_await leadsPastCursor(frame->bytes.end, kinds)) co_return frame->bytes.start;
    from = frame->bytes.start + 1;
  }
  co_return end_;
}

bool startsLikeFooter(Bytes bytes) {
  return bytes.size() >= 4 && bytes[0] == 0x15 && byteAt(bytes, 1) <= 4 && bytes[2] == 0x19 && (bytes[3] & 15) == 12;
}

}  // namespace floorplan
