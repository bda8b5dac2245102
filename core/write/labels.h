#pragma once

#include <map>

#include "scan/projection.h"
#include "write/dictionary_builder.h"

namespace floorplan {

using Dictionaries = std::vector<std::shared_ptr<const Values>>;

/// Readers take a categorical's labels, and their order, from its dictionary pages. So a new chunk's dictionary starts
/// with the entries of those that its rows came from, even the ones that no row uses.
class Labels {
 public:
  static bool areNeeded(const Projection& projection);
  static Task<Labels> read(const Table& table, const Projection& projection, std::span<const Range> rows);

  DictionarySpan of(const Leaf& leaf) const;

 private:
  std::map<const Leaf*, Dictionaries> byLeaf_;
};

}  // namespace floorplan
