#pragma once

#include "api/call.h"

namespace floorplan {

/// Some columns of some rows, as the host asks for them. The rows are a range, or those that the first blob lists.
struct Piece {
  std::optional<Range> rows;
  std::vector<FieldName> columns;
  /// If set, the blobs are instead the parts of a band of a sort, and these are the wanted positions in its order.
  std::optional<Range> band;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
    f(3, "band", self.band);
  }
};

struct PieceRows {
  Projection projection;
  std::vector<Batch> batches;
  /// Of a band: the table's numbers for its rows.
  std::vector<int64_t> numbers;
};

Task<PieceRows> readPiece(const Call& call, const Piece& piece, ReadOptions options = {.purpose = Purpose::Gather});

}  // namespace floorplan
