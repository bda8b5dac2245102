#pragma once

#include "scan/chunk_reader.h"
#include "table/column_mapping.h"
#include "table/table.h"

namespace floorplan {

/// One leaf of one of a table's columns, or that column's whole cell text as if it were a leaf of strings.
struct LeafRef {
  static constexpr int kCellText = -1;

  int column = 0;
  int leaf = 0;

  bool operator==(const LeafRef&) const = default;
  auto operator<=>(const LeafRef&) const = default;
};

const Leaf& leafOf(const Table& table, LeafRef ref);
/// The leaf of a flat column, else the cell text.
inline LeafRef wholeColumn(const Table& table, int column) {
  return {column, table.column(column).isFlat() ? 0 : LeafRef::kCellText};
}

/// The position in its file of the leaf that holds `ref` just as the table has it, so that its statistics apply.
std::optional<int> storedLeaf(const Table& table, const Group& group, LeafRef ref);

/// The rows of a column that the group's file does not store: a partition's value, as a dictionary of one, or nulls.
Slice constantSlice(const Table& table, const Group& group, LeafRef ref, size_t rows);

/// Reads a leaf of the table from one row group, whatever the group's file makes of it: the same, another type,
/// a partition value or nothing at all.
class LeafReader {
 public:
  /// `wanted` are all the rows that `read` will be asked for. All rows count in the row group.
  LeafReader(const Table& table, const Group& group, LeafRef ref, const RowRuns& wanted, Purpose purpose);

  Task<Slice> read(std::span<const Range> runs);

 private:
  struct StoredChunk {
    std::unique_ptr<ChunkReader> reader;
    Loss loss;
  };

  Task<> readChunk(size_t index, std::span<const Range> runs, Slice& slice);
  Slice converted(const Slice& slice) const;
  Slice spelled(std::span<const Slice> leaves, size_t rows) const;

  const Table& table_;
  const Group& group_;
  LeafRef ref_;
  const Leaf& leaf_;
  const Column* stored_;
  bool isDirect_;
  /// Set where one stored leaf becomes the table's, value by value.
  std::optional<LeafSource> source_;
  std::vector<StoredChunk> chunks_;
};

}  // namespace floorplan
