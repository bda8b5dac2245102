#pragma once

#include "compare/compared_columns.h"
#include "compare/dealt.h"

/// The first two steps of comparing rows. Each piece of either table is hashed, and its hashes are dealt to partitions.
/// Each partition then matches the two tables' hashes, and marks the rows that differ. `compare/changes.h` goes on.
namespace floorplan::compare {

enum class Change : uint8_t { Removed, Added, Before, After };
Names namesOf(Change);

/// A row that differs. Rows are numbered as in `Pieces`.
struct Mark {
  int64_t row;
  /// The row beside which it is listed: its own, or for `After` the one that it was before.
  int64_t place;
  /// It stands for so many equal rows.
  int32_t count;
  Change change;
};

struct Step {
  Dealt dealt;
  /// A row whose key another row of its table has too. Nothing is dealt then.
  std::optional<int64_t> repeated;
};

struct PieceToHash {
  /// Both count in the piece's own table.
  Range rows;
  std::vector<Range> identical;
  /// The number of that table's first row.
  int64_t firstRow = 0;
  int32_t partitions = 1;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "identical", self.identical);
    f(3, "firstRow", self.firstRow);
    f(4, "partitions", self.partitions);
  }
};

/// Of the rows that are `identical` to some of the other table's, only the key is read, since it could still repeat.
Task<Step> hashPiece(const ComparedColumns& columns, const PieceToHash& piece);

/// From what each piece dealt to one partition, in their order. Deals marks to the pieces that have their rows.
Step matchPartition(std::span<const Output> parts, bool hasKey, const Pieces& pieces);

}  // namespace floorplan::compare
