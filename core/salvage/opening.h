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

/// What the user has decided about a file that has lost its footer.
struct Choices {
  std::vector<ColumnGuess> guesses;
  /// How many columns are to be guessed.
  std::optional<int32_t> columnCount;
  /// A position among the readings that a finding listed.
  std::optional<int32_t> reading;
};

/// What opening a source needs.
struct OpenContext {
  bool salvage = false;
  Keys keys;
  /// A healthy file lends its schema, its metadata and its writer's habits, but never its offsets or counts.
  std::shared_ptr<const File> donor;
  Choices choices;
  SchemaPool& schemas;
  /// The files that came with it, one for each different schema, for want of a donor.
  std::vector<std::shared_ptr<const File>> neighbours;
  /// How many of them, at the front, are the files just before and after it.
  size_t adjacent = 0;

  void addNeighbour(const std::shared_ptr<const File>& file);
};

/// What one source turned out to hold: files, or something to unwrap first.
struct Opening {
  std::vector<Part> parts;
  Findings findings;
  std::optional<Wrapping> wrapping;
};

}  // namespace floorplan
