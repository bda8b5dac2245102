#pragma once

#include "salvage/evidence.h"
#include "salvage/page_trial.h"

namespace floorplan {

/// One form that a column may have, given its pages so far.
struct Candidate {
  PageForm form;
  double cost = 0;
  /// Of the chunk that is being matched.
  int64_t rows = 0;
  /// Of the last page that had values.
  const ValueSample* sample = nullptr;
  /// Of the first such page in the chunk.
  const ValueSample* firstSample = nullptr;
  bool isAbsurd = false;
};

/// What a reading knows of one of its columns.
struct ColumnState {
  /// Null where the schema is being guessed.
  const Leaf* leaf = nullptr;
  /// Never empty. Between chunks the cheapest is first, and costs nothing.
  std::vector<Candidate> candidates{Candidate{}};
  const ColumnHint* hint = nullptr;
  std::optional<bool> hasDictionary;
};

enum class Match : uint8_t {
  Whole,
  /// The pages end first: at the end of the file, at a gap, or at a damaged page whose rows cannot be counted.
  RanOut,
  Mismatch,
};

/// Takes the pages from some place on as a chunk of one column, and adds up the evidence for that.
class ChunkMatch {
 public:
  /// `limit` is the first page that may not be taken.
  ChunkMatch(PageTrial& trial, cost::WriterHabits habits, const ColumnState& column, size_t first, size_t limit);

  /// Takes pages until they come to `rows`.
  Task<Match> takeRows(int64_t rows);
  /// Takes every page that it can, and gives each count of rows at which the chunk could end, in order.
  Task<std::vector<int64_t>> possibleSizes();

  size_t end() const { return at_; }
  int64_t rows() const { return best().rows; }
  std::optional<Codec> codec() const { return best().form.codec; }
  /// See `cost::ofSplittingAfter`.
  double splittingCost() const { return splittingCost_; }
  /// Brings the column up to date, and returns the chunk's cost. Nothing if the writer's metadata rules it out.
  std::optional<double> commitTo(ColumnState& column) const;

 private:
  const Candidate& best() const;
  bool canGoOn() const { return at_ < limit_ && (at_ == first_ || !pages_[at_].startsChunk()); }
  bool canEnd() const { return at_ > first_ && (at_ == limit_ || pages_[at_].before != Boundary::None); }
  bool mayEndLastRow() const;
  bool isTakenOnTrust() const;
  std::optional<Candidate> extend(const Candidate& candidate, const PageFit& fit) const;
  Task<bool> takePage(int64_t mostRows);
  void weighSplit();

  PageTrial& trial_;
  std::span<const ScannedPage> pages_;
  cost::WriterHabits habits_;
  const Leaf* leaf_;
  std::vector<Candidate> candidates_;
  size_t first_;
  size_t limit_;
  size_t at_;
  double cost_ = 0;
  double splittingCost_ = 0;
};

}  // namespace floorplan
