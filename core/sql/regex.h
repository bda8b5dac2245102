#pragma once

#include <memory>
#include <optional>

#include "base/bytes.h"

namespace floorplan::sql {

/// A regular expression over UTF-8. It fails with `bad-query` if it is malformed, or if a match takes too many steps.
class Regex {
 public:
  /// `options` are DuckDB's letters: `i` ignores case, `s` lets a dot match a line break, and `l` takes it literally.
  Regex(Bytes pattern, Bytes options);

  /// What a group holds in the first match. Group 0 is the whole match, and one that took no part is empty.
  std::optional<Bytes> find(Bytes text, size_t group = 0) const;

 private:
  struct Compiled;
  std::shared_ptr<Compiled> compiled_;
};

}  // namespace floorplan::sql
