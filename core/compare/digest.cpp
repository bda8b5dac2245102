#include "compare/digest.h"

#include <xxhash.h>

#include "column/key.h"
#include "vector/order.h"
#include "vector/reshape.h"

namespace floorplan::compare {
namespace {

/// Their keys would take `007` for `7`, and a month for 30 days.
bool isComparedAsStored(const ValueType& type) {
  return type.isText() || type.comparesAsBytes() || type.kind == Kind::Interval;
}

Hash hashCell(FieldType type, const Vector& vector, size_t row, Output& scratch) {
  if (type.isFlat() && isComparedAsStored(type.value())) return Hash::of(vector.value(row));
  scratch.clear();
  appendOrderKey(scratch, type, vector, row);
  return Hash::of(scratch.view());
}

void hashCells(FieldType type, const Vector& vector, CellDigests& digests) {
  const bool sharesEntries = vector.dictionary && vector.dictionary->size < vector.size;
  const std::optional<CellDigests> entries =
      sharesEntries ? std::optional(CellDigests(type, vector.dictionary)) : std::nullopt;
  digests.low.assign(vector.size, 0);
  digests.high.assign(vector.size, 0);
  Output scratch;
  for (size_t row = 0; row < vector.size; ++row) {
    if (vector.isNull(row)) continue;
    const Hash hash = entries ? Hash{entries->low[vector.indexAt(row)], entries->high[vector.indexAt(row)]}
                              : hashCell(type, vector, row, scratch);
    digests.low[row] = hash.low;
    digests.high[row] = hash.high;
  }
}

}  // namespace

Hash Hash::of(Bytes bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

CellDigests::CellDigests(FieldType type, const VectorPtr& vector) {
  if (!type.isFlat() || isComparedAsStored(type.value()) || !hasNumericKey(type.value())) {
    hashCells(type, *vector, *this);
    return;
  }
  numericKeys(type.value(), *flatten(vector), low);
  for (size_t row = 0; row < vector->nulls.size(); ++row) low[row] = vector->nulls[row] == 0 ? low[row] : 0;
}

void RowHasher::add(FieldType type, const VectorPtr& vector) {
  const size_t bit = columns_++ % 64;
  if (bit == 0) {
    nullWords_ = words_.size();
    words_.emplace_back().assign(vector->size, 0);
  }
  uint64_t* nulls = words_[nullWords_].data();
  for (size_t row = 0; row < vector->nulls.size(); ++row) nulls[row] |= uint64_t{vector->nulls[row]} << bit;
  CellDigests digests(type, vector);
  words_.push_back(std::move(digests.low));
  if (!digests.high.empty()) words_.push_back(std::move(digests.high));
}

Hash RowHasher::at(size_t row) {
  row_.resize(words_.size());
  uint64_t* next = row_.data();
  for (const Buffer<uint64_t>& words : words_) *next++ = words[row];
  return Hash::of(row_.view());
}

}  // namespace floorplan::compare
