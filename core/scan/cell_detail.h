#pragma once

#include "scan/scanner.h"

namespace floorplan {

/// What a cell's text does not show.
struct CellDetail {
  std::optional<std::string> stored;
  std::optional<std::string> mediaType;

  void fields(this auto& self, auto&& f) {
    f(1, "stored", self.stored);
    f(2, "mediaType", self.mediaType);
  }

  /// Of a binary value, or of a struct's `bytes` field, as image datasets have it.
  std::optional<Output> bytes;
};

Task<CellDetail> readCellDetail(const Table& table, int64_t row, TableField cell);

}  // namespace floorplan
