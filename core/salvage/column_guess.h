#pragma once

#include "salvage/grouping.h"
#include "salvage/opening.h"

namespace floorplan {

struct GuessedSchema {
  std::shared_ptr<const Schema> schema;
  /// For each column, the names of every type that is stored the same way.
  std::vector<std::vector<std::string>> alternatives;
};

/// Gives the columns of a reading without a schema their likeliest types, unless the user's corrections say otherwise.
/// Every leaf becomes a column of its own, since nothing in the pages says which belong to one struct.
Task<GuessedSchema> guessColumns(PageTrial& trial, const Reading& reading, std::span<const ColumnGuess> corrections);

}  // namespace floorplan
