#pragma once

#include "column/row_cursor.h"

namespace floorplan {

struct Cell {
  enum class State : uint8_t { Null, Text, Lost };

  State state = State::Null;
  /// Valid UTF-8, until the reader's next cell.
  Bytes text;
  /// The text is JSON as it stands: a number, a boolean or a nested value.
  bool isBare = false;
  /// The text is only the beginning.
  bool isCut = false;
  const Finding* loss = nullptr;
};

struct CellOptions {
  /// A value that does not make sense is a lost cell, not a failure.
  bool salvage = false;
  /// Longer text is cut.
  size_t preview = SIZE_MAX;
};

/// The cell text of a column's rows, one after another.
class CellReader {
 public:
  CellReader(const Column& column, std::span<const Slice> leaves, CellOptions options);

  Cell next() {
    Cell cell = flat_ ? nextFlat() : nextNested();
    if (cell.text.size() > options_.preview) cut(cell);
    return cell;
  }

 private:
  /// Where a dictionary entry's text is in `memoText_`. No value's text starts at 0.
  struct Memo {
    uint32_t start;
    uint32_t size;
  };

  Cell nextFlat();
  Cell nextNested();
  Bytes spell(Bytes value);
  Bytes recall(const Page& page, uint32_t index);
  void appendField(const Field& field);
  void appendEntries(const Field& field);
  void appendKey(const Field& key);
  void cut(Cell& cell) const;

  const ValueType* type_ = nullptr;
  CellOptions options_;
  std::optional<Cursor> flat_;
  RowCursor row_;
  Output text_;
  Loss loss_;

  const Values* memoOf_ = nullptr;
  Buffer<Memo> memos_;
  Output memoText_;
  size_t rows_ = 0;
};

}  // namespace floorplan
