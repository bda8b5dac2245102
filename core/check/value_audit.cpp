#include "check/value_audit.h"

#include <algorithm>

#include "base/text.h"
#include "column/key.h"

namespace floorplan {

void Observed::add(const Observed& other) {
  if (other.min && (!min || other.min < min)) min = other.min;
  if (other.max > max) max = other.max;
  nulls += other.nulls;
  nans += other.nans;
}

std::optional<Contradiction> contradiction(const Leaf& leaf, const Bounds& bounds, const Observed& observed) {
  if (bounds.min && observed.min) {
    if (*observed.min < keyOf(leaf.type, *bounds.min)) return Contradiction{"give a minimum above the least value"};
    if (*observed.max > keyOf(leaf.type, *bounds.max)) return Contradiction{"give a maximum below the greatest value"};
  }
  const auto miscount = [](int64_t claimed, const char* noun, int64_t found) {
    return Contradiction{message("count ", Counted{claimed, noun}, " where there are ", found), claimed == 0};
  };
  if (bounds.nans && *bounds.nans != observed.nans && leaf.type.isFloat())
    return miscount(*bounds.nans, "NaN", observed.nans);
  // Under a repeated field, writers disagree on how null and empty ancestors count.
  if (bounds.nulls && *bounds.nulls != observed.nulls && leaf.maxRepetition == 0)
    return miscount(*bounds.nulls, "null", observed.nulls);
  return std::nullopt;
}

bool ValueAudit::isInvalidString(Bytes value) const { return leaf_.type.isText() && !isUtf8(value); }

bool ValueAudit::isMissedByBloom(Bytes value) const {
  return bloom_ && leaf_.type.kind != Kind::Boolean && !bloom_->mayContain(value);
}

void ValueAudit::useDictionary(const std::shared_ptr<const Values>& dictionary) {
  dictionary_ = dictionary;
  dictionaryIsFine_ = true;
  for (size_t i = 0; i < dictionary->count && (bloom_ || leaf_.type.isText()); ++i) {
    dictionaryIsFine_ &= !isInvalidString((*dictionary)[i]) && !isMissedByBloom((*dictionary)[i]);
  }
  if (!hasNumericKey(leaf_.type)) return lastUse_.assign(dictionary->count, 0);
  keys_.resize(dictionary->count);
  numericKeys(leaf_.type, *dictionary, 0, dictionary->count, keys_.data());
}

void ValueAudit::inspectAll(const Page& page) {
  if (page.isIndexed && dictionaryIsFine_) return;
  // Lengths under 128 are ASCII too, so most pages of text pass in one sweep.
  const bool isText =
      leaf_.type.isText() && (page.isIndexed || !isAscii(page.values->storage.view().substr(page.values->first)));
  for (size_t i = 0; i < page.valueCount && (isText || bloom_); ++i) {
    invalidStrings_ += isText && isInvalidString(page.value(i)) ? 1 : 0;
    bloomMissesValue_ |= isMissedByBloom(page.value(i));
  }
}

[[gnu::noinline]] Observed ValueAudit::observeNumbers(const Page& page) {
  if (!page.isIndexed) {
    dictionary_ = nullptr;
    keys_.resize(page.valueCount);
    numericKeys(leaf_.type, *page.values, 0, page.valueCount, keys_.data());
  }
  const uint64_t* keys = keys_.data();
  const uint32_t* indices = page.isIndexed ? page.indices.data() : nullptr;
  // NaN has the greatest key, which adding one wraps round to the least.
  const uint64_t wrap = leaf_.type.isFloat() ? 1 : 0;
  uint64_t min = UINT64_MAX;
  uint64_t max = 0;
  size_t nans = 0;
  for (size_t i = 0, count = page.valueCount; i < count; ++i) {
    const uint64_t key = keys[indices ? indices[i] : i];
    min = std::min(min, key);
    max = std::max(max, key + wrap);
    nans += key == UINT64_MAX ? 1 : 0;
  }
  if (wrap == 0) nans = 0;
  if (nans == page.valueCount) return {.nans = static_cast<int64_t>(nans)};
  return {keyBytes(min), keyBytes(max - wrap), 0, static_cast<int64_t>(nans)};
}

Observed ValueAudit::observeBytes(const Page& page) {
  Observed observed;
  Output scratch;
  ++pages_;
  for (size_t i = 0; i < page.valueCount; ++i) {
    if (page.isIndexed && std::exchange(lastUse_[page.indices[i]], pages_) == pages_) continue;
    const Bytes key = keyOf(leaf_.type, page.value(i), scratch);
    if (!observed.min || key < *observed.min) observed.min = key;
    if (!observed.max || key > *observed.max) observed.max = key;
  }
  return observed;
}

Observed ValueAudit::observe(const Page& page) {
  if (page.isIndexed && page.values != dictionary_) useDictionary(page.values);
  inspectAll(page);
  Observed observed = hasNumericKey(leaf_.type) ? observeNumbers(page) : observeBytes(page);
  observed.nulls = static_cast<int64_t>(page.entries - page.valueCount);
  return observed;
}

}  // namespace floorplan
