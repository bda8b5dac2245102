#include "vector/cell_text.h"

#include "base/text.h"
#include "column/value_text.h"
#include "vector/variant_text.h"

namespace floorplan {

CellText::CellText(FieldType type, const Vector& vector, CellOptions options)
    : type_(type), flatType_(type.isFlat() ? &type.value() : nullptr), vector_(vector), options_(options) {
  // A dictionary's entries are spelled once each, if the rows are enough to repay a table of them.
  if (!vector.dictionary || vector.dictionary->size / 8 >= vector.size) return;
  memos_.assign(vector.dictionary->size, {});
  memoText_.assign(1, ' ');
}

void CellText::cut(Cell& cell) const {
  cell.text = cutAtCharacter(cell.text, options_.preview);
  cell.isCut = true;
}

Cell CellText::missing(size_t row) const {
  const Loss* loss = vector_.lost.empty() ? nullptr : vector_.lossAt(row);
  return loss ? Cell{.state = Cell::State::Lost, .loss = loss->get()} : Cell{};
}

/// As much of a long value as the preview needs, if that is spelled as the whole begins.
Bytes CellText::shownPart(const ValueType& type, Bytes value) const {
  if (value.size() <= options_.preview || (!type.isText() && type.kind != Kind::Binary)) return value;
  const Bytes part = cutAtCharacter(value, options_.preview + 4);
  return type.isText() || isShownAsText(part) == isShownAsText(value) ? part : value;
}

Bytes CellText::spell(Bytes value) {
  value = shownPart(*flatType_, value);
  if (flatType_->isText() && isUtf8(value)) return value;
  text_.clear();
  appendValue(text_, *flatType_, value);
  return text_.view();
}

Bytes CellText::recall(uint32_t index) {
  Memo& memo = memos_[index];
  if (memo.start == 0) {
    const Bytes text = spell(vector_.dictionary->flatValue(index));
    if (memoText_.size() + text.size() > 8 * kMiB) return text;
    memo = {static_cast<uint32_t>(memoText_.size()), static_cast<uint32_t>(text.size())};
    memoText_ += text;
  }
  return {memoText_.data() + memo.start, memo.size};
}

Cell CellText::flat(size_t row) {
  const Bytes text = memos_.empty() ? spell(vector_.value(row)) : recall(vector_.indexAt(row));
  return {Cell::State::Text, text, isBare(*flatType_, text)};
}

Cell CellText::nested(size_t row) {
  text_.clear();
  try {
    appendField(type_, vector_, row);
    return {Cell::State::Text, text_.view(), true};
  } catch (Failure& failure) {
    Finding& finding = failure.finding;
    finding.message = message("A cell of column ", type_.column->name(), " cannot be read: ", finding.message, ".");
    finding.column = type_.column->name();
    if (!options_.salvage) throw;
    return {.state = Cell::State::Lost, .loss = &loss_.emplace(finding)};
  }
}

void CellText::appendField(FieldType type, const Vector& vector, size_t row) {
  if (text_.size() > options_.preview) return;
  if (vector.isNull(row)) return text_.append(Bytes("null"));
  switch (type.shape()) {
    case Shape::Value: return appendJsonValue(text_, type.value(), shownPart(type.value(), vector.value(row)));
    case Shape::Variant: return appendVariant(text_, type, vector, row);
    case Shape::List:
    case Shape::Map: return appendItems(type, vector, row);
    case Shape::Struct:
      for (size_t i = 0; i < vector.children.size(); ++i) {
        text_.push(i == 0 ? '{' : ',');
        appendJsonString(text_, type.field->children[i].name);
        text_.push(':');
        appendField(type.child(i), *vector.children[i], row);
      }
      text_.push('}');
  }
}

void CellText::appendItems(FieldType type, const Vector& vector, size_t row) {
  const bool isMap = type.shape() == Shape::Map;
  const size_t first = vector.offsets[row];
  text_.push(isMap ? '{' : '[');
  for (size_t item = first; item < vector.offsets[row + 1] && text_.size() <= options_.preview; ++item) {
    if (item > first) text_.push(',');
    if (isMap) appendKey(type.child(0), *vector.children[0], item);
    appendField(type.child(isMap ? 1 : 0), *vector.children.back(), item);
  }
  text_.push(isMap ? '}' : ']');
}

void CellText::appendKey(FieldType type, const Vector& keys, size_t row) {
  const size_t start = text_.size();
  appendField(type, keys, row);
  if (text_.size() == start) return;
  if (text_[start] != '"') {
    const std::string bare(text_.view().substr(start));
    text_.resize(start);
    appendJsonString(text_, bare);
  }
  text_.push(':');
}

VectorPtr spell(FieldType type, const Vector& vector, CellOptions options) {
  CellText cells(type, vector, options);
  VectorBuilder texts(0);
  Loss loss;
  for (size_t row = 0; row < vector.size; ++row) {
    const Cell cell = cells.at(row);
    if (cell.loss && (!loss || loss->cause != cell.loss->cause)) loss = std::make_shared<const Finding>(*cell.loss);
    switch (cell.state) {
      case Cell::State::Text: texts.add(cell.text); break;
      case Cell::State::Null: texts.addNull(); break;
      case Cell::State::Lost: texts.addLost(loss);
    }
  }
  return texts.finish();
}

}  // namespace floorplan
