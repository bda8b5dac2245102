#include "column/page_cursor.h"

#include <bit>
#include <cstring>

#include "base/limits.h"
#include "base/simd.h"
#include "column/page_checks.h"
#include "encoding/run_fill.h"

namespace floorplan {
namespace {

/// How many entries are decoded at a time where the caller does not say.
constexpr size_t kStep = 16 * kKiB;

bool hasHybridLevels(const Leaf& leaf, const PageFrame& frame) {
  if (frame.isV2() || frame.isDictionary()) return true;
  const DataPageHeader& header = *frame.header.dataPageHeader;
  return (leaf.maxRepetition == 0 || header.repetitionLevelEncoding == Encoding::Rle) &&
         (leaf.maxDefinition == 0 || header.definitionLevelEncoding == Encoding::Rle);
}

}  // namespace

bool PageCursor::canRead(const Leaf& leaf, const PageFrame& frame, Codec codec) {
  if (!frame.isData() && !frame.isDictionary()) return false;
  const bool isKnown = frame.encoding() == Encoding::Plain || usesDictionary(frame.encoding());
  return isKnown && leaf.type.physical != PhysicalType::Boolean && frame.valueCount() > 0 &&
         hasHybridLevels(leaf, frame) && canDecompressInPieces(codec);
}

PageCursor::PageCursor(const Source& source, Leaf leaf, const PageFrame& frame, Codec codec, const SharedBytes& held)
    : leaf_(std::move(leaf)),
      frame_(frame.withoutStatistics()),
      stream_(source, frame, codec, held),
      entriesLeft_(frame.valueCount()) {
  if (frame.isDictionary()) leaf_.maxDefinition = leaf_.maxRepetition = 0;
}

void PageCursor::Levels::read(size_t count, Buffer<uint8_t>& out) {
  Bytes rest = encoded.view().substr(at);
  decoder.read(rest, count, out);
  at = encoded.size() - rest.size();
}

Task<uint32_t> PageCursor::takeLength() {
  co_await stream_.fill(sizeof(uint32_t));
  const auto length = ByteReader(stream_.buffered(), "a length").read<uint32_t>();
  stream_.consume(sizeof length);
  co_return length;
}

/// A V2 header gives the size of the levels, and in a V1 page it comes before them.
Task<> PageCursor::takeLevels(Levels& levels, uint8_t maxLevel, std::optional<int32_t> size) {
  if (!size && maxLevel == 0) co_return;
  levels.decoder = {std::bit_width(maxLevel), "levels"};
  co_await stream_.take(size ? static_cast<uint32_t>(*size) : co_await takeLength(), &levels.encoded);
  // A reader may stop long before the end, so the count is tested now. Passing over runs is cheap.
  if (maxLevel > 0 && fillOfRuns(levels.encoded.view(), std::bit_width(maxLevel), frame_.valueCount()) == Fill::Wrong)
    fail(Cause::PageDamaged, "expected levels for ", Counted{frame_.valueCount(), "value"}, ", found others");
}

Task<> PageCursor::start() {
  const DataPageHeaderV2* v2 = frame_.isV2() ? &*frame_.header.dataPageHeaderV2 : nullptr;
  co_await takeLevels(repetitions_, leaf_.maxRepetition,
                      v2 ? std::optional(v2->repetitionLevelsByteLength) : std::nullopt);
  co_await takeLevels(definitions_, leaf_.maxDefinition,
                      v2 ? std::optional(v2->definitionLevelsByteLength) : std::nullopt);
}

/// Decodes repetition levels as far as the start of the row after these.
size_t PageCursor::entriesIn(size_t rows) {
  const auto left = static_cast<size_t>(entriesLeft_);
  if (leaf_.maxRepetition == 0) return std::min(rows, left);
  for (size_t searched = 0;;) {
    const size_t fresh = ahead_.size() - searched;
    const size_t end = searched + simd::findNth(ahead_.data() + searched, fresh, 0, rows);
    if (end < ahead_.size() || end == left) return end;
    if (end > limits::kValuesInRow)
      fail(Cause::TooLarge, "a few of its rows have over ", limits::kValuesInRow, " values, which is the limit");
    rows -= simd::countEqual(ahead_.data() + searched, fresh, 0);
    searched = end;
    repetitions_.read(std::min(kStep / 4, left - end), ahead_);
  }
}

Page PageCursor::readRepetitions(size_t rows) {
  Page page{.entries = entriesIn(rows), .maxDefinition = leaf_.maxDefinition};
  page.rows = page.entries;
  if (leaf_.maxRepetition > 0 && page.entries > 0) {
    page.repetitions.append({ahead_.data(), page.entries});
    checkLevels(page.repetitions, leaf_.maxRepetition);
    page.rows = simd::countEqual(page.repetitions.data(), page.entries, 0);
    std::memmove(ahead_.data(), ahead_.data() + page.entries, ahead_.size() - page.entries);
    ahead_.resize(ahead_.size() - page.entries);
  }
  row_ += static_cast<int64_t>(page.rows);
  entriesLeft_ -= static_cast<int64_t>(page.entries);
  return page;
}

void PageCursor::readDefinitions(Page& page) {
  page.valueCount = page.entries;
  if (leaf_.maxDefinition == 0) return;
  definitions_.read(page.entries, page.definitions);
  checkLevels(page.definitions, leaf_.maxDefinition);
  page.valueCount = simd::countEqual(page.definitions.data(), page.entries, leaf_.maxDefinition);
  nulls_ += static_cast<int64_t>(page.entries - page.valueCount);
  if (page.valueCount == page.entries) page.definitions = {};
}

Task<> PageCursor::readIndices(Page& page) {
  if (!indices_) {
    Output width;
    co_await stream_.take(1, &width);
    indices_.emplace(checkedIndexWidth(byteAt(width.view(), 0)), "dictionary indices");
  }
  while (page.indices.size() < page.valueCount) {
    const size_t count = std::min(kStep, page.valueCount - page.indices.size());
    co_await stream_.fill(HybridDecoder<uint32_t>::mostBytes(count));
    Bytes encoded = stream_.buffered();
    indices_->read(encoded, count, page.indices);
    stream_.consume(stream_.buffered().size() - encoded.size());
  }
  markIndexed(page);
}

/// Skips them if `values` is null.
Task<> PageCursor::readByteArrays(size_t count, size_t longestValue, Values* values) {
  constexpr size_t kLengthSize = sizeof(uint32_t);
  for (size_t i = 0; i < count; ++i) {
    const Bytes buffered = stream_.buffered();
    if (buffered.size() >= kLengthSize && load<uint32_t>(buffered) <= buffered.size() - kLengthSize) {
      const Bytes value = buffered.substr(kLengthSize, load<uint32_t>(buffered));
      if (values) values->push(value.substr(0, longestValue));
      stream_.consume(kLengthSize + value.size());
      continue;
    }
    const uint32_t length = co_await takeLength();
    const size_t kept = values ? std::min<size_t>(length, longestValue) : 0;
    if (kept > limits::kPageBytes && length <= stream_.left())
      fail(Cause::TooLarge, "one value takes ", ByteSize{length}, "; the limit is ", ByteSize{limits::kPageBytes});
    if (values) co_await stream_.take(kept, &values->storage);
    co_await stream_.take(length - kept, nullptr);
    if (values) values->endValue();
  }
}

/// Without `longestValue`, the values are skipped.
Task<Page> PageCursor::advance(size_t rows, std::optional<size_t> longestValue) {
  Page page = readRepetitions(rows);
  readDefinitions(page);
  auto values = std::make_shared<Values>(leaf_.type.width);
  if (page.valueCount > 0 && frame_.isData() && usesDictionary(frame_.encoding())) {
    co_await readIndices(page);
  } else if (leaf_.type.width > 0) {
    co_await stream_.take(uint64_t{page.valueCount} * leaf_.type.width, longestValue ? &values->storage : nullptr);
    values->count = page.valueCount;
  } else {
    co_await readByteArrays(page.valueCount, longestValue.value_or(0), longestValue ? values.get() : nullptr);
  }
  if (!page.isIndexed) page.values = std::move(values);
  if (isAtEnd() && page.entries > 0) co_await finish();
  co_return page;
}

Task<> PageCursor::finish() {
  if (frame_.isV2()) checkNullCount(leaf_, frame_, nulls_);
  if (frame_.isDictionary() || !usesDictionary(frame_.encoding())) {
    co_await stream_.fill(kStep);
    checkPadding(stream_.buffered(), frame_.valueCount() - nulls_);
  }
  co_await stream_.finish();
}

Task<Page> PageCursor::read(size_t rows, size_t longestValue) { return advance(rows, longestValue); }

/// As many rows as have held about `kStep` entries so far.
size_t PageCursor::rowsInStep() const {
  const int64_t entriesInRow = (frame_.valueCount() - entriesLeft_) / std::max<int64_t>(row_, 1);
  return static_cast<size_t>(
      std::clamp<int64_t>(int64_t{kStep} / std::max<int64_t>(entriesInRow, 1), 1, (2 * row_) + 1));
}

Task<> PageCursor::skip(int64_t rows) {
  for (const int64_t target = row_ + rows; row_ < target && !isAtEnd();)
    co_await advance(static_cast<size_t>(std::min(target - row_, static_cast<int64_t>(rowsInStep()))), std::nullopt);
}

int64_t PageCursor::countRows() {
  while (!isAtEnd()) readRepetitions(rowsInStep());
  return row_;
}

size_t PageCursor::memory() const {
  return stream_.memory() + repetitions_.encoded.memory() + definitions_.encoded.memory() + ahead_.memory();
}

}  // namespace floorplan
