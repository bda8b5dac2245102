#include "query/value_test.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "column/key.h"
#include "column/value_text.h"

namespace floorplan {

ValueTest::ValueTest(const Test& test, const ValueType& type)
    : test_(test), type_(type), isNumeric_(test.form == Test::Form::Keys && !test.comparesText && hasNumericKey(type)) {
  if (isNumeric_) intervals_ = test.keys.numericIntervals();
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

[[gnu::noinline]] void ValueTest::testNumbers(const Values& values, size_t first, size_t count, uint8_t* passes) const {
  constexpr size_t kStep = 512;
  std::array<uint64_t, kStep> keys;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled before each use
  for (size_t done = 0; done < count; done += kStep, passes += kStep) {
    const size_t step = std::min(kStep, count - done);
    numericKeys(type_, values, first + done, step, keys.data());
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

void ValueTest::testValues(const Values& values, size_t first, size_t count, uint8_t* passes) {
  if (isNumeric_) return testNumbers(values, first, count, passes);
  for (size_t i = 0; i < count; ++i) passes[i] = testValue(values[first + i]) ? 1 : 0;
}

const Buffer<uint8_t>& ValueTest::verdictsOf(const std::shared_ptr<const Values>& dictionary) {
  if (dictionary != dictionary_) {
    dictionary_ = dictionary;
    verdicts_.resize(dictionary->count);
    testValues(*dictionary, 0, dictionary->count, verdicts_.data());
  }
  return verdicts_;
}

bool ValueTest::anyPasses(const std::shared_ptr<const Values>& values) { return !allZero(verdictsOf(values).view()); }

void ValueTest::runOnNulls(const Segment& segment, uint8_t* rows) const {
  const Page& page = *segment.page;
  for (size_t entry = segment.begin; entry < segment.end; ++entry) {
    if (page.repetition(entry) == 0) *rows++ = (page.definition(entry) < test_.definedAt) != test_.negated ? 1 : 0;
  }
}

[[gnu::noinline]] void ValueTest::runOnValues(const Segment& segment, uint8_t* rows) {
  const Page& page = *segment.page;
  const size_t count = segment.valueCount;
  const bool hasNulls = count < segment.rows;
  if (hasNulls) passes_.resize(count + 1);
  uint8_t* __restrict passes = hasNulls ? passes_.data() : rows;
  if (page.isIndexed) {
    const uint8_t* verdicts = verdictsOf(page.values).data();
    const uint32_t* indices = page.indices.data() + segment.firstValue;
    for (size_t i = 0; i < count; ++i) passes[i] = verdicts[indices[i]];
  } else {
    testValues(*page.values, segment.firstValue, count, passes);
  }
  if (!hasNulls) return;
  passes[count] = 0;
  const uint8_t* definitions = page.definitions.data() + segment.begin;
  const uint8_t defined = page.maxDefinition;
  for (size_t row = 0, rowCount = segment.rows, value = 0; row < rowCount; ++row) {
    const uint8_t hasValue = definitions[row] == defined ? 1 : 0;
    rows[row] = passes[value] & hasValue;
    value += hasValue;
  }
}

void ValueTest::run(const Slice& slice, uint8_t* rows) {
  for (const Segment& segment : slice.segments()) {
    if (segment.loss)
      std::fill_n(rows, segment.rows, 0);
    else if (test_.form == Test::Form::Null)
      runOnNulls(segment, rows);
    else
      runOnValues(segment, rows);
    rows += segment.rows;
  }
}

}  // namespace floorplan
