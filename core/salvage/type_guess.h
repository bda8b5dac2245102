#pragma once

#include "salvage/opening.h"
#include "salvage/page_trial.h"

namespace floorplan {

/// A set of the flat types that salvage can guess, each required or optional.
using TypeSet = uint64_t;
constexpr TypeSet kAnyType = ~TypeSet{0};

/// Those of `among` as which a page decodes to likely values. `dictionary` is its chunk's, if it has one.
Task<TypeSet> typesOfPage(PageTrial& trial, size_t page, std::optional<size_t> dictionary, TypeSet among);

/// False where the page holds floats and the leaf integers, or the reverse, to judge by the values' sizes.
Task<bool> looksLikeNumbersOf(PageTrial& trial, size_t page, const Leaf& leaf);

struct GuessedColumn {
  SchemaElement element;
  /// The names of every type that is stored the same way.
  std::vector<std::string> alternatives;
};

/// The likeliest of a set that is not empty, unless the writer's hint or the user's correction says otherwise.
GuessedColumn guessColumn(TypeSet types, int position, const ColumnHint* hint, const ColumnGuess& correction);

}  // namespace floorplan
