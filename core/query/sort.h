#pragma once

#include "scan/projection.h"
#include "scan/scanner.h"

/// Sorting never holds more than one band of the order. A row's record is bytes that compare as the row does, ending in
/// its number, which makes the order stable. The first rows come from a top-k. For deeper ones, a sample of records
/// gives splitters between bands, and one scan collects the band that is wanted and counts the rows before it.
namespace floorplan {

struct SortKey {
  FieldName field;
  bool descending = false;

  void fields(this auto& self, auto&& f) {
    f(1, "field", self.field);
    f(2, "descending", self.descending);
  }
};

/// Which records to collect.
struct SortPart {
  /// Only the first so many.
  std::optional<int32_t> limit;
  /// Only about one in so many.
  int32_t stride = 1;
  /// Only those between this splitter and the one before it.
  int32_t band = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "limit", self.limit);
    f(2, "stride", self.stride);
    f(3, "band", self.band);
  }

  Bytes splitters;
};

/// Returns how many of `rows` come before the band.
Task<int64_t> collectSortRecords(const Table& table, std::span<const SortKey> keys, std::span<const Range> rows,
                                 SortPart part, Output& records);

/// The numbers of the first `limit` rows, as doubles.
Output rowsInOrder(std::span<const Output> records, size_t limit);

/// Returns how many bands the splitters make of `total` rows.
int chooseSplitters(std::span<const Output> sample, int64_t total, int64_t mostBandRows, Output& splitters);

}  // namespace floorplan
