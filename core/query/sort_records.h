#pragma once

#include <span>
#include <vector>

#include "base/buffer.h"

namespace floorplan {

/// A record starts with one byte that puts nulls last, then eight that order the first column as far as they can.
struct RecordHead {
  static constexpr size_t kSize = 9;

  uint8_t rank = 0;
  uint64_t prefix = 0;

  static RecordHead of(Bytes record) { return {byteAt(record, 0), std::byteswap(load<uint64_t>(record.substr(1)))}; }
  auto operator<=>(const RecordHead&) const = default;
};

/// Records are stored one after another, each after its length.
void appendRecord(Output& records, Bytes record);
std::vector<Bytes> splitRecords(Bytes records);

/// A record ends with its row's number.
inline int64_t rowOfRecord(Bytes record) { return std::byteswap(load<int64_t>(record.substr(record.size() - 8))); }

/// The records' positions, from the least record to the greatest.
std::vector<uint32_t> orderOfRecords(std::span<const Bytes> records);
/// The first `limit`, in order.
std::vector<Bytes> sortRecords(std::span<const Output> records, size_t limit);

}  // namespace floorplan
