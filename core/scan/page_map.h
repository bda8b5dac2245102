#pragma once

#include "column/slice.h"

namespace floorplan {

/// A page's place in its file and among its row group's rows, or a range of either that is lost.
struct PageEntry {
  static constexpr int64_t kUncounted = -1;

  Range bytes;
  int64_t firstRow = 0;
  /// The rows that start in it.
  int64_t rows = 0;
  int64_t values = 0;
  /// The format promises that no row runs on into the next page, as it does for V2 and for indexed pages.
  bool endsWithRow = false;
  bool isIrregular = false;
  Loss loss;

  Range rowRange() const { return {firstRow, firstRow + rows}; }
};

/// What is known so far of where a column chunk's pages are.
struct PageMap {
  enum class Basis : uint8_t {
    /// Headers, followed from the start for as far as was needed.
    Walk,
    /// The offset index, which each page is checked against when it is read.
    Index,
    /// Every header, with damage stepped over. It covers every row, if only as lost.
    Whole,
  };

  Basis basis = Basis::Walk;
  std::optional<PageEntry> dictionary;
  std::vector<PageEntry> pages;
  /// The first `placed` pages know their rows, which come to `rows`.
  size_t placed = 0;
  int64_t rows = 0;
  /// Of all the pages found.
  int64_t values = 0;
  /// Where the next header is, unless all have been found.
  int64_t next = 0;
  bool foundAll = false;
  bool hasChecksums = false;
  /// Set if the pages hold rows that the row group does not count.
  Loss surplus;

  /// The page in which a row starts, which must be below `rows`.
  size_t pageOfRow(int64_t row) const;
  /// As users count: in file order, the dictionary first.
  int pageNumber(size_t page) const { return static_cast<int>(page) + (dictionary ? 1 : 0); }
  void place(int64_t rowsInPage);

  static PageMap ofIndex(const Chunk& chunk, std::span<const PageLocation> locations);
};

/// A header's entry. Its rows are uncounted where only its repetition levels can tell.
PageEntry entryOf(const PageFrame& frame, const Leaf& leaf);

}  // namespace floorplan
