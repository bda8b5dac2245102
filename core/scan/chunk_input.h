#pragma once

#include <map>

#include "scan/header_cursor.h"
#include "scan/page_deviation.h"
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
  static constexpr int64_t kLookPast = HeaderCursor::kLookPast;

  ChunkInput(Chunk chunk, GroupPlace place);
  ChunkInput(const ChunkInput&) = delete;
  ChunkInput& operator=(const ChunkInput&) = delete;
  ~ChunkInput() = default;

  const Chunk& chunk() const { return chunk_; }
  const Leaf& leaf() const { return chunk_.leaf(); }
  ReadAhead& bytes() { return bytes_; }
  HeaderCursor& headers() { return headers_; }

  /// Reads, verifies and decompresses the page that should fill `bytes`. `dataPages` is how many come before it.
  Task<UnpackedPage> unpack(Range bytes, size_t dataPages);
  /// The checks of `unpack` that need no more of a page than its header and its last bytes.
  Task<> checkEnds(const PageFrame& frame);
  /// Lets `unpack` mend a page where that is safe, as salvage may.
  void allowMending() { mayMend_ = true; }
  /// What was wrong with each page that has been mended, by where the page starts.
  const std::map<int64_t, Finding>& mended() const { return mended_; }
  /// The worst of those among the pages that were unpacked for salvage.
  const std::optional<Deviation>& deviation() const { return deviation_; }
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
  Task<std::shared_ptr<const Values>> dictionaryBefore(const PageFrame& frame);
  Task<std::optional<UnpackedPage>> mend(const PageFrame& frame, Bytes body);

  Chunk chunk_;
  GroupPlace place_;
  ReadAhead bytes_;
  HeaderCursor headers_;
  std::map<int64_t, UnpackedPage> setAside_;
  bool mayMend_ = false;
  std::map<int64_t, Finding> mended_;
  std::optional<Deviation> deviation_;
};

}  // namespace floorplan
