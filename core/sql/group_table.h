#pragma once

#include "sql/numbering.h"
#include "sql/type.h"

namespace floorplan::sql {

/// Numbers the distinct values of one key. A dictionary's entries are each looked up once.
class KeyNumbering {
 public:
  explicit KeyNumbering(const Type& type);

  void number(const Vector& values, uint32_t* numbers);
  /// Mixes a hash of each row into `hashes`. Equal values have the same in every worker.
  void hash(const Vector& values, uint64_t* hashes);
  size_t size() const { return numbering_.size(); }
  size_t memory() const { return numbering_.memory(); }

 private:
  uint64_t wordOf(Bytes value) const;
  Bytes bytesAt(const Vector& values, size_t row);
  uint32_t numberAt(const Vector& flat, size_t row);
  void numberWords(const Vector& flat, uint32_t* numbers);
  void numberEntries(const Vector& values, uint32_t* numbers);

  Type type_;
  /// Its values fit in a word.
  bool isShort_;
  /// Values that are equal have the same bytes.
  bool isCanonical_;
  Numbering numbering_;
  VectorPtr dictionary_;
  Buffer<uint32_t> entryNumbers_;
  Output scratch_;
};

/// Numbers pairs of numbers. Pairs of small ones, as most are, have places in a grid and need no hash.
class PairNumbering {
 public:
  /// Replaces each of `firsts` with the number of its pair.
  void number(std::span<uint32_t> firsts, const uint32_t* seconds);
  size_t size() const { return numbering_.size(); }
  size_t memory() const { return numbering_.memory() + grid_.memory(); }

 private:
  Numbering numbering_;
  Buffer<uint32_t> grid_;
};

/// Numbers the distinct rows of some keys in the order that they first appear, and keeps the first of each. Without
/// keys, all rows are one group.
class GroupTable {
 public:
  explicit GroupTable(std::span<const Type> keys);

  /// Returns the group of each row.
  std::span<const uint32_t> add(const Batch& keys);
  /// The keys of the groups that the last `add` made.
  Batch newest() const { return isNewestEmpty_ ? Batch() : firstRows_.back(); }

  size_t size() const { return size_; }
  size_t memory() const;
  /// A row for each group. There must be one.
  Batch keys() const;
  /// For each of so many partitions, the groups that belong to it. `keys` are those of the groups.
  std::vector<Buffer<uint32_t>> partition(const Batch& keys, size_t partitions);

 private:
  void keepFirstRows(const Batch& keys);

  std::vector<KeyNumbering> columns_;
  /// Each numbers the pairs of a number for the keys so far and one for the next.
  std::vector<PairNumbering> pairs_;
  std::vector<Batch> firstRows_;
  size_t size_ = 0;
  bool isNewestEmpty_ = true;
  Buffer<uint32_t> groups_;
  Buffer<uint32_t> numbers_;
};

}  // namespace floorplan::sql
