#include "query/sort_keys.h"

#include "column/key.h"
#include "vector/order.h"

namespace floorplan {

RecordBuilder::RecordBuilder(const Table& table, std::span<const SortKey> keys) {
  if (keys.empty()) fail(Cause::BadQuery, "A sort needs a column.");
  for (const SortKey& key : keys)
    keys_.push_back({fields_.emplace_back(findField(table, key.field)).type(table), key.descending});
}

void RecordBuilder::findPrefixes(const Vector& vector) {
  const FieldType type = keys_[0].type;
  isNumeric_ = type.isFlat() && hasNumericKey(type.value());
  if (isNumeric_) numericKeys(type.value(), vector, prefixes_);
  prefixes_.resize(vector.size);
  for (size_t row = 0; row < vector.size && !isNumeric_; ++row) {
    if (vector.isNull(row)) continue;
    record_.clear();
    if (!type.isFlat()) appendOrderKey(record_, type, vector, row);
    const Bytes key = type.isFlat() ? keyOf(type.value(), vector.value(row), record_) : record_.view();
    std::array<char, 8> bytes{};
    copyBytes(bytes.data(), key.data(), std::min(key.size(), bytes.size()));
    prefixes_[row] = std::byteswap(load<uint64_t>(bytes.data()));
  }
  if (!keys_[0].descending) return;
  for (uint64_t& prefix : prefixes_) prefix = ~prefix;
}

void RecordBuilder::start(std::span<const VectorPtr> vectors) {
  vectors_ = vectors;
  first_ = vectors[0].get();
  if (!first_->dictionary || first_->dictionary != dictionary_)
    findPrefixes(first_->dictionary ? *first_->dictionary : *first_);
  dictionary_ = first_->dictionary;
}

void RecordBuilder::appendKey(size_t key, size_t row) {
  const size_t start = record_.size();
  appendOrderKey(record_, keys_[key].type, *vectors_[key], row);
  if (!keys_[key].descending) return;
  for (char& byte : std::span(record_).subspan(start)) byte = static_cast<char>(~byte);
}

Bytes RecordBuilder::record(size_t row, int64_t rowNumber) {
  const RecordHead start = head(row);
  record_.assign(1, static_cast<char>(start.rank));
  record_ += bytesOf(std::byteswap(start.prefix));
  if (start.rank == 0 && !isNumeric_) appendKey(0, row);
  for (size_t key = 1; key < keys_.size(); ++key) {
    const Vector& vector = *vectors_[key];
    record_.push(static_cast<char>(vector.isNull(row) ? rankOfNull(vector, row) : 0));
    if (!vector.isNull(row)) appendKey(key, row);
  }
  record_ += bytesOf(std::byteswap(rowNumber));
  return record_.view();
}

}  // namespace floorplan
