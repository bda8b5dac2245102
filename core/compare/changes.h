#pragma once

#include "compare/matching.h"

/// The last two steps of comparing rows. Each piece reads the rows that were marked in it, and deals them to the pieces
/// where they are listed, so that a changed row's two halves meet. There they are compared cell by cell.
namespace floorplan::compare {

/// `parts` are what each partition dealt to the piece.
Task<Dealt> fetchMarked(const ComparedColumns& columns, std::span<const Output> parts, const Pieces& pieces);

struct ChangeCounts {
  int64_t changed = 0;
  int64_t added = 0;
  int64_t removed = 0;
  /// For each column of the changes' schema.
  std::vector<int64_t> cells;

  void fields(this auto& self, auto&& f) {
    f(1, "changed", self.changed);
    f(2, "added", self.added);
    f(3, "removed", self.removed);
    f(4, "cells", self.cells);
  }
};

struct ListedChanges {
  /// In the changes' schema: `_change`, and then the shared columns.
  Batch rows;
  ChangeCounts counts;
};

/// Puts the rows that were dealt to some neighbouring pieces in order, and leaves out the pairs that agree within
/// `tolerance`. The result points into `parts`.
ListedChanges listChanges(const Schema& schema, std::span<const Output> parts, double tolerance);

struct RowChange {
  Change change{};
  /// The columns in which it differs from the other half of its pair.
  std::vector<int32_t> columns;

  void fields(this auto& self, auto&& f) {
    f(1, "change", self.change);
    f(2, "columns", self.columns);
  }
};

/// Describes these rows of a table of changes.
Task<std::vector<RowChange>> describeChanges(const Table& changes, std::span<const int64_t> rows, double tolerance);

}  // namespace floorplan::compare
