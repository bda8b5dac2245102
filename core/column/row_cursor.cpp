#include "column/row_cursor.h"

namespace floorplan {

RowCursor::RowCursor(const Column& column, std::span<const Slice> leaves) : column_(column) {
  for (const Slice& slice : leaves) leaves_.push_back({Cursor(slice)});
}

void RowCursor::failToAgree() const {
  Finding disagreement =
      finding(Cause::PageDamaged, "The levels of column ", column_.name(), " do not agree on a row's shape.");
  disagreement.column = column_.name();
  fail(disagreement);
}

Loss RowCursor::loss() const {
  for (const Position& leaf : leaves_) {
    if (leaf.cursor.loss()) return leaf.cursor.loss();
  }
  return nullptr;
}

void RowCursor::beginRow() {
  for (Position& leaf : leaves_) leaf.inRow = false;
}

void RowCursor::checkRowEnded() const {
  for (const Position& leaf : leaves_) {
    if (leaf.cursor.continuesRow()) failToAgree();
  }
}

void RowCursor::endRow() {
  for (Position& leaf : leaves_) {
    if (!leaf.inRow || leaf.cursor.continuesRow()) leaf.cursor.skipRow();
  }
}

const Cursor& RowCursor::at(int leaf) const {
  const Position& position = leaves_[leaf];
  if (!position.cursor.hasEntry() || position.cursor.continuesRow() != position.inRow) failToAgree();
  return position.cursor;
}

void RowCursor::advance(int leaf) {
  leaves_[leaf].cursor.advance();
  leaves_[leaf].inRow = true;
}

bool RowCursor::takeBelow(const Field& field, int level) {
  // A group without leaves stores nothing, not even whether it is there.
  if (field.leafCount > 0 && at(field.firstLeaf).definition() >= level) return false;
  for (int leaf = field.firstLeaf; leaf < field.firstLeaf + field.leafCount; ++leaf) {
    if (at(leaf).definition() >= level) failToAgree();
    advance(leaf);
  }
  return true;
}

bool RowCursor::takeNull(const Field& field) { return takeBelow(field, field.definedAt); }

Bytes RowCursor::takeValue(const Field& field) {
  const Cursor& cursor = at(field.firstLeaf);
  if (!cursor.hasValue()) failToAgree();
  const Bytes value = cursor.value();
  advance(field.firstLeaf);
  return value;
}

void RowCursor::skip(const Field& field) {
  if (takeNull(field)) return;
  const auto skipChildren = [&] {
    for (const Field& child : field.children) skip(child);
  };
  switch (field.shape) {
    case Shape::Value: return advance(field.firstLeaf);
    case Shape::List:
    case Shape::Map: return forEachEntry(field, skipChildren);
    default: return skipChildren();
  }
}

}  // namespace floorplan
