#pragma once

#include "column/page_cursor.h"
#include "scan/chunk_input.h"
#include "scan/read_options.h"

namespace floorplan {

/// Reads the pages of a column chunk that are too large to decode whole, a few rows at a time. It goes on from where
/// the column's last reader stopped, and leaves its own place for the next.
///
/// Most writers keep pages near 1 MiB, and those decode fastest whole. But pyarrow ends a page only after 1,024 values,
/// however large they are, DuckDB lets one grow to 100 MB, and fastparquet makes each chunk one page.
class LargePages {
 public:
  LargePages(ChunkInput& input, const PageMap& map, ReadOptions options)
      : input_(input), map_(map), options_(options) {}
  LargePages(const LargePages&) = delete;
  LargePages& operator=(const LargePages&) = delete;
  ~LargePages();

  /// Whether `rows` of a data page, counted in the page, are better read from here.
  Task<bool> serves(const PageEntry& page, Range rows);
  /// Indices come without their values, unless the dictionary is large too.
  Task<Page> read(const PageEntry& page, Range rows);
  /// The first `count` entries of a dictionary of any size, for a window. Null if the whole of it serves better.
  Task<std::shared_ptr<const Values>> dictionaryStart(size_t count);

  bool hasFailedInDictionary() const { return isInDictionary_; }
  /// After a failure, leaves that page to be decoded whole, which says more exactly what is wrong, and may mend it.
  /// Returns false if it is too large for that.
  bool giveUp();
  bool hasReadDictionary() const { return dictionary_.cursor != nullptr; }

 private:
  /// What is known of the dictionary page, or of the data page that was last asked about.
  struct Slot {
    int64_t offset = -1;
    /// Unless the page is for decoding whole.
    std::optional<PageFrame> frame;
    std::shared_ptr<PageCursor> cursor;
    bool isVerified = false;
    int restarts = 0;
  };

  Task<> inspect(Slot& slot, const PageEntry& page);
  bool mayBeLarge(const PageEntry& page) const;
  bool mustVerify(const PageFrame& frame) const;
  Task<bool> servesDictionary();
  Task<Page> readRows(Slot& slot, int64_t rowsInPage, Range rows);
  Task<> attachEntries(Page& page);

  ChunkInput& input_;
  const PageMap& map_;
  ReadOptions options_;
  Slot data_;
  Slot dictionary_;
  bool isInDictionary_ = false;
};

/// The rows that start in a large page, from its repetition levels. Nothing for a page that is for decoding whole.
Task<std::optional<int64_t>> countRowsOfLargePage(ChunkInput& input, const PageEntry& page);

}  // namespace floorplan
