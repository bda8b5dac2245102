#pragma once

#include "column/page.h"
#include "column/page_stream.h"
#include "encoding/hybrid.h"

namespace floorplan {

/// Decodes a large page a few rows at a time, going forward only, and holds little more than those rows.
/// A dictionary page is read as one with a row for each entry. After a failure the cursor is of no more use.
class PageCursor {
 public:
  /// It reads PLAIN values and dictionary indices, which is what the writers of large pages use.
  static bool canRead(const Leaf& leaf, const PageFrame& frame, Codec codec);

  /// `held` is as for PageStream. `start` must be awaited before anything else.
  PageCursor(const Source& source, Leaf leaf, const PageFrame& frame, Codec codec, const SharedBytes& held);
  Task<> start();

  int64_t offset() const { return frame_.bytes.start; }
  /// How many of the rows that start in the page have been passed.
  int64_t row() const { return row_; }
  /// The first row is read together with the end of the previous page's last, so only a new cursor can read that.
  bool canReach(int64_t row) const { return row > 0 ? row >= row_ : entriesLeft_ == frame_.valueCount(); }
  bool isAtEnd() const { return entriesLeft_ == 0; }

  /// The next rows, or as many as are left. Dictionary indices come without their values. Values of no fixed width are
  /// cut to `longestValue` bytes.
  Task<Page> read(size_t rows, size_t longestValue);
  Task<> skip(int64_t rows);
  /// Counts the rows that are left by their repetition levels alone, which ends the cursor's use.
  int64_t countRows();
  size_t memory() const;

 private:
  struct Levels {
    HybridDecoder<uint8_t> decoder{0, "levels"};
    Output encoded;
    size_t at = 0;

    void read(size_t count, Buffer<uint8_t>& out);
  };

  Task<> takeLevels(Levels& levels, uint8_t maxLevel, std::optional<int32_t> size);
  Task<uint32_t> takeLength();
  size_t entriesIn(size_t rows);
  Page readRepetitions(size_t rows);
  void readDefinitions(Page& page);
  Task<> readIndices(Page& page);
  Task<> readByteArrays(size_t count, size_t longestValue, Values* values);
  Task<Page> advance(size_t rows, std::optional<size_t> longestValue);
  size_t rowsInStep() const;
  Task<> finish();

  Leaf leaf_;
  PageFrame frame_;
  PageStream stream_;
  Levels repetitions_;
  Levels definitions_;
  /// Repetition levels that were decoded in search of a row's end, and lie beyond it.
  Buffer<uint8_t> ahead_;
  std::optional<HybridDecoder<uint32_t>> indices_;
  int64_t row_ = 0;
  int64_t entriesLeft_;
  int64_t nulls_ = 0;
};

}  // namespace floorplan
