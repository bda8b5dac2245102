#pragma once

#include "salvage/wrapping.h"
#include "table/table.h"

namespace floorplan {

/// The user's correction to a column that salvage guessed.
struct ColumnGuess {
  std::optional<std::string> name;
  std::optional<std::string> type;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "type", self.type);
  }
};

/// What opening a source needs.
struct OpenContext {
  bool salvage = false;
  Keys keys;
  std::shared_ptr<const Schema> donor;
  std::vector<ColumnGuess> guesses;
  SchemaPool& schemas;
  /// The different schemas of the files that came with it, for want of a donor.
  std::vector<std::shared_ptr<const Schema>> neighbours;
  /// How many of them, at the front, are those of the files just before and after it.
  size_t adjacent = 0;

  void addNeighbour(const std::shared_ptr<const Schema>& schema);
};

/// What one source turned out to hold: files, or something to unwrap first.
struct Opening {
  std::vector<Part> parts;
  Findings findings;
  std::optional<Wrapping> wrapping;
};

}  // namespace floorplan
