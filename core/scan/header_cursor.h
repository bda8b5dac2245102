#pragma once

#include <map>

#include "format/page_header.h"

namespace floorplan {

using HeaderResult = std::expected<PageFrame, NoHeader>;

/// Follows page headers through a range of a source. Everything that walks over pages does it with one of these:
///
///     while (!cursor.atEnd()) {
///       if (const HeaderResult frame = co_await cursor.peek()) cursor.advance(*frame);
///       else cursor.seek(co_await cursor.findNextPage(cursor.offset() + 1, end, PageKinds::Any));
///     }
class HeaderCursor {
 public:
  enum class PageKinds : uint8_t { Any, DataOnly };

  /// A page is read with a few bytes more, to see whether damage to the next header reaches back into it.
  static constexpr int64_t kLookPast = 8;

  /// `cipher` is that of an encrypted chunk. It must outlive the cursor, as must `source` and `input`.
  HeaderCursor(const Source& source, ReadAhead& input, Range bytes, const Cipher* cipher = nullptr)
      : source_(source), input_(input), end_(bytes.end), cipher_(cipher), offset_(bytes.start) {}

  int64_t offset() const { return offset_; }
  bool atEnd() const { return offset_ >= end_; }
  /// `dataPages` is how many come before that place, which an encrypted header authenticates.
  void seek(int64_t offset, size_t dataPages = 0);
  void advance(const PageFrame& frame);

  /// Whether a request for each header costs less than reading through pages of this size.
  bool skipsPagesOf(int64_t size) const { return size > source_.requestCost(); }
  /// The header at the cursor. Small pages are read through, `span` bytes at a time. Of large ones only the headers are
  /// read, and at several places at once if there are many.
  Task<HeaderResult> peek(int64_t span = 4 * kMiB);
  /// The same for a caller that knows better how far to read, if the header is not at hand.
  Task<HeaderResult> peekReadingTo(int64_t until);

  /// Reads the headers from the cursor to `end` ahead of their turn, in far fewer rounds than one for each.
  Task<> prefetch(int64_t end, int64_t usualPageSize);
  bool hasPrefetched(int64_t offset) const { return prefetched_.contains(offset); }

  /// Where pages go on after damage at the cursor, searching from `from`, or the range's end. The first must end by
  /// `limit`. Data can look like a header, so one counts only if its successors lead on past the cursor.
  Task<int64_t> findNextPage(int64_t from, int64_t limit, PageKinds kinds);

 private:
  Task<> prefetchPart(Range part, bool startsWithHeader);
  Task<bool> leadsPastCursor(int64_t next, PageKinds kinds);

  const Source& source_;
  ReadAhead& input_;
  int64_t end_;
  const Cipher* cipher_;
  int64_t offset_;
  size_t dataPages_ = 0;
  int64_t lastPageSize_ = 0;
  /// A search may have found data that looks like a header, so one is used only when the cursor arrives at it.
  std::map<int64_t, PageFrame> prefetched_;
  int64_t prefetchedTo_ = 0;
};

/// Whether `bytes` start as every writer's FileMetaData does: a version, then a list of structs.
bool startsLikeFooter(Bytes bytes);

}  // namespace floorplan
