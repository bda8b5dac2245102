#pragma once

#include "column/slice.h"

namespace floorplan {

/// Steps through all the leaves of a nested column together, a field at a time. It fails if their levels disagree
/// about a row's shape, rather than pair one row's values with another's.
class RowCursor {
 public:
  RowCursor(const Column& column, std::span<const Slice> leaves);

  const Column& column() const { return column_; }
  /// Set if any leaf has lost the next row.
  Loss loss() const;
  void beginRow();
  /// Fails if a leaf has entries left over.
  void checkRowEnded() const;
  /// Moves on to the next row, however much of this one has been taken.
  void endRow();

  /// Whether the field is null here, and if so steps past it.
  bool takeNull(const Field& field);
  Bytes takeValue(const Field& field);
  /// Steps past whatever the field holds here.
  void skip(const Field& field);

  /// Calls `takeEntry`, which must step past the entry's fields, for each entry of a list or map that is not null.
  template <class TakeEntry>
  void forEachEntry(const Field& field, TakeEntry takeEntry) {
    if (takeBelow(field, field.definedAt + 1)) return;
    const Cursor& first = leaves_[field.firstLeaf].cursor;
    do {
      takeEntry();
    } while (first.continuesRow() && first.repetition() == field.repeatsAt);
  }

 private:
  struct Position {
    Cursor cursor;
    bool inRow = false;
  };

  const Cursor& at(int leaf) const;
  void advance(int leaf);
  bool takeBelow(const Field& field, int level);
  [[noreturn]] void failToAgree() const;

  const Column& column_;
  std::vector<Position> leaves_;
};

}  // namespace floorplan
