#pragma once

#include "query/sort_spill.h"
#include "sql/plan.h"

namespace floorplan::sql {

/// What one part of a stage gives.
struct PartOutput {
  /// Of every sink but Result: its bytes, and where each partition is in them. Rows and Order have one.
  Output bytes;
  std::vector<BandPart> pieces;
  /// Of Order: some of its records, from which the bands of a large sort are chosen.
  Output sample;
  /// Of Result.
  std::vector<Batch> batches;
};

/// Takes the rows that come out of a stage's steps.
class RowSink {
 public:
  virtual ~RowSink() = default;

  virtual void add(const Rows& rows) = 0;
  /// It needs no more rows.
  virtual bool isSatisfied() const { return false; }
  virtual PartOutput finish() = 0;
};

/// `part` is the part's position in its stage, which breaks the ties of a sort.
std::unique_ptr<RowSink> newSink(const Stage& stage, int64_t part, size_t partitions);

PartOutput joinPartitions(std::span<Output> partitions);

}  // namespace floorplan::sql
