#include "write/dictionary_builder.h"

#include <xxhash.h>

namespace floorplan {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

class Builder {
 public:
  Builder(const ValueType& type, size_t mostValues, size_t mostBytes)
      : dictionary_{Values(type.width)}, mostValues_(mostValues), mostBytes_(mostBytes) {
    slots_.assign(std::bit_ceil((2 * mostValues_) + 4), kNone);
  }

  bool add(const Segment& segment) {
    const Page& page = *segment.page;
    // A page that is dictionary-encoded already has each of its entries looked up only once.
    if (page.isIndexed && page.values.get() != source_)
      translations_.assign((source_ = page.values.get())->count, kNone);
    for (size_t i = segment.firstValue; i < segment.firstValue + segment.valueCount; ++i) {
      uint32_t index = page.isIndexed ? translations_[page.indices[i]] : kNone;
      if (index == kNone) {
        index = indexOf(page.value(i));
        if (dictionary_.values.count > mostValues_ || dictionary_.values.storage.size() > mostBytes_) return false;
        if (page.isIndexed) translations_[page.indices[i]] = index;
      }
      dictionary_.indices.push(index);
    }
    return true;
  }

  void add(const Vector& vector) {
    for (size_t row = 0; row < vector.size; ++row)
      dictionary_.indices.push(vector.isNull(row) ? 0 : indexOf(vector.value(row)));
  }

  void addLabels(const Values& labels) {
    for (size_t i = 0; i < labels.count; ++i) indexOf(labels[i]);
  }

  Dictionary take() { return std::move(dictionary_); }

 private:
  uint32_t indexOf(Bytes value) {
    Values& values = dictionary_.values;
    const size_t mask = slots_.size() - 1;
    size_t at = static_cast<size_t>(XXH64(value.data(), value.size(), 0)) & mask;
    while (slots_[at] != kNone && values[slots_[at]] != value) at = (at + 1) & mask;
    if (slots_[at] != kNone) return slots_[at];
    values.push(value);
    return slots_[at] = static_cast<uint32_t>(values.count - 1);
  }

  Dictionary dictionary_;
  size_t mostValues_;
  size_t mostBytes_;
  Buffer<uint32_t> slots_;
  const Values* source_ = nullptr;
  Buffer<uint32_t> translations_;
};

}  // namespace

std::optional<Dictionary> buildDictionary(const Leaf& leaf, const Slice& slice, DictionarySpan labels) {
  constexpr size_t kMostValues = 1 << 17;
  const ValueType& type = leaf.type;
  size_t valueCount = 0;
  for (const Segment& segment : slice.segments()) valueCount += segment.valueCount;
  if (type.kind == Kind::Boolean || (valueCount < 2 && !type.isText() && !leaf.isCategorical)) return std::nullopt;
  for (const auto& some : labels) valueCount += some->count;
  Builder builder = leaf.isCategorical
                        ? Builder(type, valueCount, SIZE_MAX)
                        : Builder(type, std::min(type.isText() ? valueCount : valueCount / 2, kMostValues), 2 * kMiB);
  for (const auto& some : labels) builder.addLabels(*some);
  for (const Segment& segment : slice.segments()) {
    if (!builder.add(segment)) return std::nullopt;
  }
  return builder.take();
}

Dictionary encodeCategorical(const ValueType& type, const Vector& vector, DictionarySpan labels) {
  size_t mostValues = vector.size;
  for (const auto& some : labels) mostValues += some->count;
  Builder builder(type, mostValues, SIZE_MAX);
  for (const auto& some : labels) builder.addLabels(*some);
  builder.add(vector);
  return builder.take();
}

}  // namespace floorplan
