#include "write/dictionary_builder.h"

#include <xxhash.h>

namespace floorplan {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// Most values are numbers, for which a call of memcmp would cost more than the rest of a lookup.
bool areEqual(Bytes a, Bytes b) {
  if (a.size() != b.size()) return false;
  if (a.size() == 8) return load<uint64_t>(a) == load<uint64_t>(b);
  return a.size() == 4 ? load<uint32_t>(a) == load<uint32_t>(b) : a == b;
}

class Builder {
 public:
  Builder(const ValueType& type, size_t mostValues, size_t mostBytes)
      : dictionary_{Values(type.width)}, mostValues_(mostValues), mostBytes_(mostBytes) {
    slots_.assign(std::bit_ceil((2 * mostValues_) + 4), kNone);
  }

  /// Returns false once the dictionary has outgrown its limits.
  bool add(const Vector& vector) {
    // A vector that has a dictionary already has each of its entries looked up only once.
    Buffer<uint32_t> translations;
    const bool translates = vector.dictionary && vector.dictionary->size <= 4 * vector.size;
    if (translates) translations.assign(vector.dictionary->size, kNone);
    uint32_t* indices = dictionary_.indices.extend(vector.size);
    for (size_t row = 0; row < vector.size; ++row) {
      const uint32_t known = translates ? translations[vector.indexAt(row)] : kNone;
      indices[row] = vector.isNull(row) ? 0 : known;
      if (indices[row] != kNone) continue;
      indices[row] = indexOf(vector.value(row));
      if (translates) translations[vector.indexAt(row)] = indices[row];
      if (dictionary_.values.count > mostValues_ || dictionary_.values.storage.size() > mostBytes_) return false;
    }
    return true;
  }

  void addLabels(const Values& labels) {
    for (size_t i = 0; i < labels.count; ++i) indexOf(labels[i]);
  }

  Dictionary take() { return std::move(dictionary_); }

 private:
  uint32_t indexOf(Bytes value) {
    Values& values = dictionary_.values;
    const size_t mask = slots_.size() - 1;
    size_t at = static_cast<size_t>(XXH3_64bits(value.data(), value.size())) & mask;
    while (slots_[at] != kNone && !areEqual(values[slots_[at]], value)) at = (at + 1) & mask;
    if (slots_[at] != kNone) return slots_[at];
    values.push(value);
    return slots_[at] = static_cast<uint32_t>(values.count - 1);
  }

  Dictionary dictionary_;
  size_t mostValues_;
  size_t mostBytes_;
  Buffer<uint32_t> slots_;
};

}  // namespace

std::optional<Dictionary> buildDictionary(const ValueType& type, const Vector& values) {
  constexpr size_t kMostValues = 1 << 17;
  if (type.kind == Kind::Boolean || values.size < 2) return std::nullopt;
  Builder builder(type, std::min(type.width == 0 ? values.size : values.size / 2, kMostValues), 2 * kMiB);
  return builder.add(values) ? std::optional(builder.take()) : std::nullopt;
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
