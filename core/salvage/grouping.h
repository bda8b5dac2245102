#pragma once

#include <deque>

#include "salvage/chunk_match.h"

namespace floorplan {

/// Scanned pages, from `first` to just before `last`, that make a column chunk or the start of one.
struct PageRun {
  size_t first = 0;
  size_t last = 0;
  std::optional<Codec> codec;

  bool operator==(const PageRun&) const = default;
};

struct PageGroup {
  int64_t rows = 0;
  /// For the first columns. The others have no pages.
  std::vector<PageRun> chunks;
  bool isWhole = false;

  bool operator==(const PageGroup&) const = default;
};

/// One way to read some pages: as row groups of some columns, with no page left over between them.
struct Reading {
  /// Null while the columns are only guessed.
  std::shared_ptr<const Schema> schema;
  std::vector<ColumnState> columns;
  std::vector<PageGroup> groups;
  double cost = 0;
  /// The first page that it does not account for.
  size_t end = 0;
  /// A hash of which column each page is given to. Readings that agree on that have the same rows.
  uint64_t assignment = 0;

  /// Whether some column's values are plainly not of its type.
  bool isAbsurd() const;
};

/// Leaves the best reading and those that it does not stand clear of, in order, and each only once.
void keepLikeliest(std::vector<Reading>& readings);

/// The format records a row group's size only in the footer. So each size that the first column's pages allow is tried,
/// and stands only if every other column's pages come to exactly as many rows, and the pages after them go on likewise.
class Grouping {
 public:
  Grouping(PageTrial& trial, const PageScan& scan, cost::WriterHabits habits);

  /// The readings of the pages from `start` to the next gap. `knownRows` are the sizes of the first row groups, where
  /// part of the footer survives.
  Task<std::vector<Reading>> withSchema(std::shared_ptr<const Schema> schema, size_t start,
                                        std::span<const int64_t> knownRows = {});
  /// The same from the first page, for any columns or for a given number of them.
  Task<std::vector<Reading>> withoutSchema(std::optional<size_t> columns);
  /// Whether so much has been tried that only the likeliest sizes still are.
  bool isOverBudget() const { return steps_ > mostSteps_; }

 private:
  /// Readings share the row groups that they start with.
  struct GroupList {
    PageGroup last;
    size_t size = 0;
    const GroupList* before = nullptr;
  };
  /// The start of a reading.
  struct Prefix {
    std::vector<ColumnState> columns;
    const GroupList* groups = nullptr;
    size_t end = 0;
    double cost = 0;
    double splittingCost = 0;
    double groupSizeCost = 0;
    uint64_t assignment = 0;

    double total() const { return cost + splittingCost + groupSizeCost; }
  };

  ChunkMatch matchAt(size_t page, const ColumnState& column) const { return {trial_, habits_, column, page, limit_}; }
  void startAt(size_t page);
  bool addChunk(Prefix& prefix, PageGroup& group, const ChunkMatch& match) const;
  void weighGroup(Prefix& prefix, const PageGroup& group) const;
  Task<std::optional<Prefix>> addGroup(Prefix prefix, int64_t rows);
  Task<std::vector<Prefix>> extend(const Prefix& prefix, std::span<const int64_t> knownRows);
  std::optional<Reading> finish(Prefix prefix) const;
  Task<std::vector<Reading>> search(Prefix start, std::span<const int64_t> knownRows);
  Task<std::vector<size_t>> likelyColumnCounts(int64_t rows);

  PageTrial& trial_;
  const PageScan& scan_;
  std::span<const ScannedPage> pages_;
  cost::WriterHabits habits_;
  /// Where the pages that are being read end, and whether damage is why.
  size_t limit_ = 0;
  bool isCut_ = false;
  std::deque<GroupList> groupLists_;
  size_t steps_ = 0;
  size_t mostSteps_;
};

}  // namespace floorplan
