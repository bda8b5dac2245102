#pragma once

#include "query/sort.h"

namespace floorplan {

/// The external sort, for all the rows of a large table. The splitters divide the order into bands that fit in memory.
/// Each piece of the table is read once, and its rows are dealt to their bands, which the host spills. Each band is
/// then read back and sorted by itself.

/// What a piece of the table adds to one band.
struct BandPart {
  int64_t rows = 0;
  /// Within the piece's output.
  Range bytes;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "bytes", self.bytes);
  }
};

/// Writes these fields of `rows`, with their records, to `out`, band after band.
Task<std::vector<BandPart>> dealToBands(const Table& table, std::span<const SortKey> keys,
                                        std::span<const TableField> fields, const RowSet& rows, Bytes splitters,
                                        Output& out);

/// The same for rows whose last vector holds their records.
Task<std::vector<BandPart>> dealBatch(const Batch& batch, Bytes splitters, Output& out);

struct SortedBand {
  Batch batch;
  /// The table's numbers for its rows.
  std::vector<int64_t> rows;
};

/// Sorts all the parts of one band, and keeps the rows at these positions of its order. The result may point into
/// `parts`.
SortedBand sortBand(std::span<const Output> parts, Range kept);

}  // namespace floorplan
