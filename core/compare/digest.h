#pragma once

#include "vector/vector.h"

namespace floorplan::compare {

/// XXH3's 128 bits. Among a trillion different rows, the chance that two share one is about 10^-15.
struct Hash {
  uint64_t low = 0;
  uint64_t high = 0;

  static Hash of(Bytes bytes);
  bool operator==(const Hash&) const = default;
};

/// A word or two for each cell of a vector, which are equal where the values are, and zero for a null. A number is its
/// own digest, and anything longer is hashed.
struct CellDigests {
  Buffer<uint64_t> low;
  /// Empty for numbers.
  Buffer<uint64_t> high;

  CellDigests(FieldType type, const VectorPtr& vector);
  bool areEqual(size_t a, size_t b) const { return low[a] == low[b] && (high.empty() || high[a] == high[b]); }
};

/// Hashes the rows of some vectors.
class RowHasher {
 public:
  void add(FieldType type, const VectorPtr& vector);
  Hash at(size_t row);

 private:
  /// Each has a word for every row: part of a column's digests, or a bit for each of 64 columns that is null.
  std::vector<Buffer<uint64_t>> words_;
  size_t columns_ = 0;
  size_t nullWords_ = 0;
  Buffer<uint64_t> row_;
};

}  // namespace floorplan::compare
