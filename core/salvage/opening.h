#pragma once

#include "salvage/wrapping.h"
#include "scan/table.h"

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
};

/// What one source turned out to hold: files, or something to unwrap first.
struct Opening {
  std::vector<Part> parts;
  Findings findings;
  std::optional<Wrapping> wrapping;
};

}  // namespace floorplan
