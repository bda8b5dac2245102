#pragma once

#include "vector/vector.h"

namespace floorplan {

struct Cell {
  enum class State : uint8_t { Null, Text, Lost };
  State state = State::Null;
  /// Valid UTF-8, until the next cell is asked for.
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

/// The cell text of a vector's rows.
class CellText {
 public:
  CellText(FieldType type, const Vector& vector, CellOptions options);

  Cell at(size_t row) {
    if (vector_.isNull(row)) return missing(row);
    Cell cell = flatType_ ? flat(row) : nested(row);
    if (cell.text.size() > options_.preview) cut(cell);
    return cell;
  }

 private:
  /// Where a dictionary entry's text is in `memoText_`. No value's text starts at 0.
  struct Memo {
    uint32_t start;
    uint32_t size;
  };

  Cell missing(size_t row) const;
  Cell flat(size_t row);
  Cell nested(size_t row);
  Bytes spell(Bytes value);
  Bytes recall(uint32_t index);
  Bytes shownPart(const ValueType& type, Bytes value) const;
  void appendField(FieldType type, const Vector& vector, size_t row);
  void appendItems(FieldType type, const Vector& vector, size_t row);
  void appendKey(FieldType type, const Vector& keys, size_t row);
  void cut(Cell& cell) const;

  FieldType type_;
  const ValueType* flatType_;
  const Vector& vector_;
  CellOptions options_;
  Output text_;
  std::optional<Finding> loss_;
  Buffer<Memo> memos_;
  Output memoText_;
};

/// The same as a vector of strings.
VectorPtr spell(FieldType type, const Vector& vector, CellOptions options);

}  // namespace floorplan
