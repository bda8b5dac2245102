#pragma once

#include "column/page.h"

namespace floorplan {

/// Neighbouring entries of one page, or rows that are lost.
struct Segment {
  std::shared_ptr<const Page> page;
  size_t begin = 0;
  size_t end = 0;
  /// The page's values that belong to those entries.
  size_t firstValue = 0;
  size_t valueCount = 0;
  /// The rows that start in it.
  size_t rows = 0;
  Loss loss;
};

/// Some rows of one leaf column. Pages are shared, not copied, unless a method says so.
class Slice {
 public:
  std::span<const Segment> segments() const { return segments_; }
  bool hasLoss() const { return hasLoss_; }

  void add(Segment segment);
  void addLost(size_t rows, Loss loss) { add({.rows = rows, .loss = std::move(loss)}); }
  void append(Slice other);
  /// Adds one entry by copying it. `value` counts only if the entry is fully defined.
  void push(const Leaf& leaf, uint8_t repetition, uint8_t definition, Bytes value);
  /// Copies the segments from `first` on, so that a few rows do not hold a large page in memory.
  void compactFrom(size_t first, const Leaf& leaf);
  /// A copy of these rows, by their position, in any order.
  Slice pick(const Leaf& leaf, std::span<const uint32_t> rows) const;

 private:
  std::vector<Segment> segments_;
  /// The last segment's page and its values, while `push` may add to them.
  Page* open_ = nullptr;
  Values* openValues_ = nullptr;
  bool hasLoss_ = false;
};

/// Steps through a slice's entries.
class Cursor {
 public:
  explicit Cursor(const Slice& slice) : segment_(slice.segments().data()), last_(segment_ + slice.segments().size()) {
    enterSegment();
  }

  bool atEnd() const { return segment_ == last_; }
  /// Set if the row here is lost. It then has no entries, and only `skipRow` moves on.
  const Loss& loss() const { return segment_->loss; }
  /// Whether the entry here goes on with a row, rather than starting one.
  bool continuesRow() const { return page_ && page_->repetition(entry_) != 0; }
  bool hasEntry() const { return page_ != nullptr; }

  const Page& page() const { return *page_; }
  uint8_t repetition() const { return page_->repetition(entry_); }
  uint8_t definition() const { return page_->definition(entry_); }
  bool hasValue() const { return definition() == page_->maxDefinition; }
  size_t valueIndex() const { return value_; }
  Bytes value() const { return page_->value(value_); }

  void advance() {
    value_ += hasValue() ? 1 : 0;
    step();
  }
  void skipRow() {
    page_ ? advance() : step();
    while (continuesRow()) advance();
  }

 private:
  void step() {
    if (++entry_ < end_) return;
    ++segment_;
    enterSegment();
  }
  void enterSegment() {
    page_ = atEnd() ? nullptr : segment_->page.get();
    if (atEnd()) return;
    entry_ = segment_->begin;
    end_ = page_ ? segment_->end : segment_->rows;
    value_ = segment_->firstValue;
  }

  const Segment* segment_;
  const Segment* last_;
  const Page* page_ = nullptr;
  size_t entry_ = 0;
  size_t end_ = 0;
  size_t value_ = 0;
};

}  // namespace floorplan
