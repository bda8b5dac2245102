#include "api/piece.h"

#include "query/sort_spill.h"

namespace floorplan {

Task<PieceRows> readPiece(const Call& call, const Piece& piece, ReadOptions options) {
  Projection projection(call.table(), piece.columns);
  if (piece.band) {
    SortedBand band = sortBand(call.blobs(), *piece.band);
    co_return PieceRows{std::move(projection), {std::move(band.batch)}, std::move(band.rows)};
  }
  const RowSet rows = co_await call.loadRows(piece.rows);
  std::vector<Batch> batches = co_await gather(call.table(), projection.fields, rows, options);
  co_return PieceRows{std::move(projection), std::move(batches)};
}

}  // namespace floorplan
