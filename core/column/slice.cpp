#include "column/slice.h"

namespace floorplan {

void Slice::add(Segment segment) {
  if (segment.loss ? segment.rows == 0 : segment.begin == segment.end) return;
  hasLoss_ |= segment.loss != nullptr;
  open_ = nullptr;
  segments_.push_back(std::move(segment));
}

void Slice::append(Slice other) {
  for (Segment& segment : other.segments_) add(std::move(segment));
}

void Slice::push(const Leaf& leaf, uint8_t repetition, uint8_t definition, Bytes value) {
  if (!open_) {
    auto page = std::make_shared<Page>();
    auto values = std::make_shared<Values>(leaf.type.width);
    open_ = page.get();
    openValues_ = values.get();
    page->maxDefinition = leaf.maxDefinition;
    page->values = std::move(values);
    segments_.push_back({.page = std::move(page)});
  }
  Segment& segment = segments_.back();
  if (leaf.maxRepetition > 0) open_->repetitions.push(repetition);
  open_->definitions.push(definition);
  if (definition == leaf.maxDefinition) openValues_->push(value);
  segment.end = ++open_->entries;
  segment.rows = open_->rows += repetition == 0 ? 1 : 0;
  segment.valueCount = open_->valueCount = openValues_->count;
}

void Slice::compactFrom(size_t first, const Leaf& leaf) {
  Slice copy;
  for (const Segment& segment : segments().subspan(first)) {
    const Page& page = *segment.page;
    size_t value = segment.firstValue;
    for (size_t entry = segment.begin; entry < segment.end; ++entry) {
      const uint8_t definition = page.definition(entry);
      copy.push(leaf, page.repetition(entry), definition,
                definition == page.maxDefinition ? page.value(value++) : Bytes());
    }
  }
  segments_.resize(first);
  append(std::move(copy));
}

Slice Slice::pick(const Leaf& leaf, std::span<const uint32_t> rows) const {
  std::vector<Cursor> starts;
  for (Cursor cursor(*this); !cursor.atEnd(); cursor.skipRow()) starts.push_back(cursor);
  Slice picked;
  for (const uint32_t row : rows) {
    Cursor cursor = starts[row];
    if (cursor.loss()) {
      picked.addLost(1, cursor.loss());
      continue;
    }
    do {
      picked.push(leaf, cursor.repetition(), cursor.definition(), cursor.hasValue() ? cursor.value() : Bytes());
      cursor.advance();
    } while (cursor.continuesRow());
  }
  return picked;
}

}  // namespace floorplan
