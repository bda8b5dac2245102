#pragma once

#include <map>

#include "scan/page_map.h"
#include "table/table.h"

namespace floorplan {

struct UnpackedPage {
  PageFrame frame;
  Output bytes;
};

/// A column chunk's bytes, as headers and unpacked pages. Its failures say what, and `locate` adds where.
class ChunkInput {
 public:
  /// A page is read with a few bytes more, to see whether damage to the next header reaches back into it.
  static constexpr int64_t kLookPast = 8;

  ChunkInput(Chunk chunk, GroupPlace place)
      : chunk_(std::move(chunk)), place_(std::move(place)), bytes_(chunk_.file->source()) {}

  const Chunk& chunk() const { return chunk_; }
  const Leaf& leaf() const { return chunk_.leaf(); }
  ReadAhead& bytes() { return bytes_; }

  /// `dataPages` is how many come before it.
  Task<std::expected<PageFrame, NoHeader>> header(int64_t offset, int64_t until, size_t dataPages);
  /// Finds the headers in `bytes` ahead of their turn, where its pages are many and large. It starts with one.
  Task<> leap(Range bytes, int64_t usualPageSize);
  bool knowsHeaderAt(int64_t offset) const { return leapt_.contains(offset); }
  /// Whether a request for each header costs less than reading through pages of this size.
  bool isWorthHopping(int64_t pageSize) const { return pageSize > chunk_.file->source().requestCost(); }
  /// Reads, verifies and decompresses the page that should fill `bytes`.
  Task<UnpackedPage> unpack(Range bytes, size_t dataPages);
  /// Keeps a page for the next `unpack` of it.
  void setAside(UnpackedPage page) { setAside_.emplace(page.frame.bytes.start, std::move(page)); }

  /// Why there is no header at `offset`.
  Task<Finding> missingHeader(int64_t offset, NoHeader reason);
  /// Turns what is wrong with a page into a sentence that says where. `rows` are the row group's.
  Loss locate(Finding finding, Range bytes, std::optional<int> page, Range rows) const;

 private:
  PageOrdinal ordinal(size_t dataPages) const;
  void checkEncodingIsListed(const PageFrame& frame) const;
  Task<> checkNotOverwritten(const PageFrame& frame, Bytes body, Bytes following) const;

  Chunk chunk_;
  GroupPlace place_;
  ReadAhead bytes_;
  std::map<int64_t, UnpackedPage> setAside_;
  std::map<int64_t, PageFrame> leapt_;
  int64_t leaptTo_ = 0;
};

}  // namespace floorplan
