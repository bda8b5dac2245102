#include "column/cell_reader.h"

#include "base/text.h"
#include "column/shredding.h"
#include "column/value_text.h"

namespace floorplan {

CellReader::CellReader(const Column& column, std::span<const Slice> leaves, CellOptions options)
    : options_(options), row_(column, column.isFlat() ? std::span<const Slice>() : leaves) {
  if (!column.isFlat()) return;
  type_ = &column.leaves[0].type;
  flat_.emplace(leaves[0]);
  for (const Segment& segment : leaves[0].segments()) rows_ += segment.rows;
}

void CellReader::cut(Cell& cell) const {
  cell.text = cutAtCharacter(cell.text, options_.preview);
  cell.isCut = true;
}

Bytes CellReader::spell(Bytes value) {
  if (type_->isText()) {
    if (value.size() > options_.preview) value = cutAtCharacter(value, options_.preview + 4);
    if (isUtf8(value)) return value;
  }
  text_.clear();
  appendValue(text_, *type_, value);
  return text_.view();
}

Bytes CellReader::recall(const Page& page, uint32_t index) {
  if (memoOf_ != page.values.get()) {
    memoOf_ = page.values.get();
    memos_.assign(memoOf_->count, {});
    memoText_.assign(1, ' ');
  }
  Memo& memo = memos_[index];
  if (memo.start == 0) {
    memo.start = static_cast<uint32_t>(memoText_.size());
    appendValue(memoText_, *type_, (*memoOf_)[index]);
    memo.size = static_cast<uint32_t>(memoText_.size()) - memo.start;
  }
  return {memoText_.data() + memo.start, memo.size};
}

Cell CellReader::nextFlat() {
  Cursor& cursor = *flat_;
  if (!cursor.hasEntry()) {
    const Finding* loss = cursor.loss().get();
    cursor.skipRow();
    return {.state = Cell::State::Lost, .loss = loss};
  }
  Cell cell;
  if (cursor.hasValue()) {
    // A dictionary's entries are spelled once each, if the rows are enough to repay a table of them.
    const Page& page = cursor.page();
    const bool remember = page.isIndexed && page.values->count / 8 < rows_ && page.values->storage.size() < 4 * kMiB;
    cell.state = Cell::State::Text;
    cell.text = remember ? recall(page, page.indices[cursor.valueIndex()]) : spell(cursor.value());
    cell.isBare = isBare(*type_, cell.text);
  }
  cursor.advance();
  return cell;
}

Cell CellReader::nextNested() {
  const Field& root = row_.column().root;
  Cell cell;
  text_.clear();
  row_.beginRow();
  try {
    loss_ = row_.loss();
    if (!loss_ && !row_.takeNull(root)) {
      appendField(root);
      cell = {.state = Cell::State::Text, .text = text_.view(), .isBare = true};
    }
    if (!loss_ && text_.size() <= options_.preview) row_.checkRowEnded();
  } catch (Failure& failure) {
    Finding& finding = failure.finding;
    if (!finding.column)
      finding.message = message("A cell of column ", root.name, " cannot be read: ", finding.message, ".");
    finding.column = root.name;
    if (!options_.salvage) throw;
    loss_ = std::make_shared<const Finding>(finding);
  }
  row_.endRow();
  return loss_ ? Cell{.state = Cell::State::Lost, .loss = loss_.get()} : cell;
}

void CellReader::appendField(const Field& field) {
  // Past the preview there is nothing left to show, only entries to step over.
  if (text_.size() > options_.preview) return row_.skip(field);
  if (row_.takeNull(field)) return static_cast<void>(text_ += "null");
  switch (field.shape) {
    case Shape::Value: return appendJsonValue(text_, row_.column().leaves[field.firstLeaf].type, row_.takeValue(field));
    case Shape::Variant: return appendVariant(text_, row_, field);
    case Shape::List:
    case Shape::Map: return appendEntries(field);
    case Shape::Struct:
      for (const Field& child : field.children) {
        text_.push(&child == field.children.data() ? '{' : ',');
        appendJsonString(text_, child.name);
        text_.push(':');
        appendField(child);
      }
      text_.push('}');
  }
}

void CellReader::appendEntries(const Field& field) {
  const bool isMap = field.shape == Shape::Map;
  text_.push(isMap ? '{' : '[');
  const size_t start = text_.size();
  row_.forEachEntry(field, [&] {
    if (text_.size() > start && text_.size() <= options_.preview) text_.push(',');
    if (isMap) appendKey(field.children[0]);
    appendField(field.children.back());
  });
  text_.push(isMap ? '}' : ']');
}

void CellReader::appendKey(const Field& key) {
  const size_t start = text_.size();
  appendField(key);
  if (text_.size() == start) return;
  if (text_[start] != '"') {
    const std::string bare(text_.view().substr(start));
    text_.resize(start);
    appendJsonString(text_, bare);
  }
  text_.push(':');
}

}  // namespace floorplan
