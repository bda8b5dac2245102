#include "query/value_test.h"

#include "base/text.h"
#include "column/key.h"
#include "column/value_text.h"
#include "vector/cell_text.h"

namespace floorplan {

KeyIndex::KeyIndex(const ValueType& type, const Vector& vector) : size_(vector.size) {
  VectorBuilder keys(0);
  Output scratch;
  for (size_t row = 0; row < size_; ++row)
    keys.add(vector.isNull(row) ? Bytes() : keyOf(type, vector.value(row), scratch));
  keys_ = keys.finish();
  for (uint32_t row = 0; row < size_; ++row) {
    if (!vector.isNull(row)) entries_.push_back({keys_->strings[row], row});
  }
  if (!hasNumericKey(type)) {
    std::ranges::sort(entries_, {}, &Entry::key);
    return;
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::byteswap(load<uint64_t>(entry.key)); });
}

RowMask KeyIndex::rowsIn(const KeySet& keys) const {
  RowMask rows(size_, false);
  const std::span cuts = keys.cuts();
  const auto placeOf = [&](size_t cut) {
    return cut < cuts.size() ? std::ranges::lower_bound(entries_, Bytes(cuts[cut]), {}, &Entry::key) : entries_.end();
  };
  for (size_t cut = 0; cut < cuts.size(); cut += 2) {
    for (const Entry& entry : std::ranges::subrange(placeOf(cut), placeOf(cut + 1))) rows.set(entry.row);
  }
  return rows;
}

ValueTest::ValueTest(const Test& test, FieldType field, bool salvage)
    : test_(test),
      field_(field),
      type_(comparedType(field)),
      salvage_(salvage),
      isNumeric_(test.form == Test::Form::Keys && !test.comparesText && hasNumericKey(type_) && type_.width > 0) {
  if (isNumeric_) intervals_ = test.keys.numericIntervals();
  if (test.pattern && !test.negated && type_.kind == Kind::Timestamp && test.pattern->needs('.'))
    secondOfFractions_ = ticksPerSecond(type_.unit);
}

/// A search for `6.94` can match only the timestamps that have a fraction, and most have none.
[[gnu::noinline]] RowMask ValueTest::withFractions(const Vector& flat, const RowMask& rows) const {
  Buffer<uint8_t> hasFraction(flat.size);
  const int64_t second = secondOfFractions_;
  for (size_t row = 0; row < flat.size; ++row)
    hasFraction[row] = load<int64_t>(flat.data + (row * 8)) % second != 0 ? 1 : 0;
  RowMask result(hasFraction);
  result &= rows;
  return result;
}

bool ValueTest::testValue(Bytes value) {
  if (test_.form == Test::Form::Keys && !test_.comparesText) return test_.keys.contains(keyOf(type_, value, scratch_));
  if (!type_.isText() || ((test_.matchesShownText || test_.comparesText) && !isUtf8(value))) {
    scratch_.clear();
    appendValue(scratch_, type_, value);
    value = scratch_.view();
  }
  return test_.pattern ? test_.pattern->matches(value) != test_.negated : test_.keys.contains(value);
}

[[gnu::noinline]] void ValueTest::testNumbers(const Vector& flat, uint8_t* passes) const {
  constexpr size_t kStep = 512;
  std::array<uint64_t, kStep> keys;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled before each use
  for (size_t done = 0; done < flat.size; done += kStep, passes += kStep) {
    const size_t step = std::min(kStep, flat.size - done);
    numericKeys(type_, flat.data + (done * flat.width), step, keys.data());
    std::fill_n(passes, step, 0);
    if (intervals_.size() <= 8) {
      for (const auto [low, high] : intervals_) {
        for (size_t i = 0; i < step; ++i) passes[i] |= keys[i] - low <= high - low ? 1 : 0;
      }
      continue;
    }
    for (size_t i = 0; i < step; ++i) {
      const auto next = std::ranges::lower_bound(intervals_, keys[i], {}, &KeySet::Interval::last);
      passes[i] = next != intervals_.end() && next->first <= keys[i] ? 1 : 0;
    }
  }
}

void ValueTest::testFlat(const Vector& flat, Buffer<uint8_t>& passes) {
  passes.resize(flat.size);
  if (isNumeric_) return testNumbers(flat, passes.data());
  for (size_t row = 0; row < flat.size; ++row) passes[row] = testValue(flat.flatValue(row)) ? 1 : 0;
}

[[gnu::noinline]] RowMask ValueTest::testAll(const Vector& vector) {
  Buffer<uint8_t> passes(vector.size);
  if (!vector.dictionary) {
    testFlat(vector, passes);
    return RowMask(passes);
  }
  if (dictionary_ != vector.dictionary) testFlat(*(dictionary_ = vector.dictionary), verdicts_);
  if (vector.form == Vector::Form::Constant) return {vector.size, verdicts_[0] != 0};
  const uint8_t* verdicts = verdicts_.data();
  const uint32_t* indices = vector.indices.data();
  uint8_t* __restrict to = passes.data();
  for (size_t row = 0, size = vector.size; row < size; ++row) to[row] = verdicts[indices[row]];
  return RowMask(passes);
}

[[gnu::noinline]] RowMask ValueTest::testEach(const Vector& vector, const RowMask& rows) {
  RowMask passed(vector.size, false);
  rows.forEach([&](size_t row) {
    if (!vector.isNull(row) && testValue(vector.value(row))) passed.set(row);
  });
  return passed;
}

RowMask ValueTest::testTexts(const Vector& vector, const RowMask& rows) {
  RowMask passed(vector.size, false);
  CellText cells(field_, vector, {.salvage = salvage_});
  rows.forEach([&](size_t row) {
    const Cell cell = cells.at(row);
    if (cell.state == Cell::State::Text && testValue(cell.text)) passed.set(row);
  });
  return passed;
}

RowMask ValueTest::testNulls(const Vector& vector, const RowMask& rows) const {
  const RowMask nulls = vector.nulls.empty() ? RowMask(vector.size, false) : RowMask(vector.nulls);
  RowMask passed = rows.copy();
  test_.negated ? passed -= nulls : passed &= nulls;
  if (vector.lost.empty()) return passed;
  // A lost cell is not known to be null.
  RowMask known(vector.size, false);
  passed.forEach([&](size_t row) {
    if (!vector.lossAt(row)) known.set(row);
  });
  return known;
}

RowMask ValueTest::run(const Vector& vector, const RowMask& rows) {
  if (test_.form == Test::Form::Null) return testNulls(vector, rows);
  if (!field_.isFlat()) return testTexts(vector, rows);
  if (secondOfFractions_ > 0 && !vector.dictionary) return testEach(vector, withFractions(vector, rows));
  if (isSparse(rows) || (!isNumeric_ && !vector.dictionary)) return testEach(vector, rows);
  RowMask passed = testAll(vector);
  passed &= rows;
  if (!vector.nulls.empty()) passed -= RowMask(vector.nulls);
  return passed;
}

}  // namespace floorplan
