#pragma once

#include "salvage/type_guess.h"

namespace floorplan {

struct GuessedSchema {
  std::vector<GuessedColumn> columns;
  /// Of the first row group.
  int64_t rows = 0;
};

/// Infers flat columns from the first pages. Nothing if they are not all pages of flat columns.
Task<std::optional<GuessedSchema>> guessSchema(PageTrial& trial, std::span<const ColumnGuess> corrections);

}  // namespace floorplan
