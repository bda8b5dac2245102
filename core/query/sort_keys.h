#pragma once

#include "query/sort.h"
#include "query/sort_records.h"

namespace floorplan {

struct OrderedType {
  FieldType type;
  bool descending = false;
};

/// Builds the records of a batch's rows. A record's head comes cheaply, and settles most rows.
class RecordBuilder {
 public:
  RecordBuilder(const Table& table, std::span<const SortKey> keys);
  /// For keys that are computed, and so are no fields of a table.
  explicit RecordBuilder(std::vector<OrderedType> keys) : keys_(std::move(keys)) {}

  std::span<const TableField> fields() const { return fields_; }

  /// Turns to a batch, which has a vector for each key.
  void start(std::span<const VectorPtr> vectors);

  RecordHead head(size_t row) const {
    if (first_->isNull(row)) return {rankOfNull(*first_, row), 0};
    return {0, prefixes_[first_->dictionary ? first_->indexAt(row) : row]};
  }

  /// Valid until the next call.
  Bytes record(size_t row, int64_t rowNumber);

 private:
  static uint8_t rankOfNull(const Vector& vector, size_t row) {
    return vector.lost.empty() || !vector.lossAt(row) ? 1 : 2;
  }
  void findPrefixes(const Vector& vector);
  void appendKey(size_t key, size_t row);

  std::vector<OrderedType> keys_;
  std::vector<TableField> fields_;
  /// The first key's value is all in its prefix.
  bool isNumeric_ = false;
  std::span<const VectorPtr> vectors_;
  const Vector* first_ = nullptr;
  /// The first eight bytes of the first key, for each row or each entry of `dictionary_`.
  Buffer<uint64_t> prefixes_;
  VectorPtr dictionary_;
  Output record_;
};

}  // namespace floorplan
