#pragma once

#include "table/table.h"

namespace floorplan::compare {

/// What the footers say of one column, over all of a table's row groups.
struct ColumnFacts {
  std::string name;
  std::string type;
  int64_t rows = 0;
  int64_t bytes = 0;
  std::vector<std::string> codecs;
  std::vector<std::string> encodings;
  /// Absent if a chunk does not tell, and for a nested column, whose leaves also count what is inside it.
  std::optional<int64_t> nulls;
  int64_t chunks = 0;
  int64_t dictionaries = 0;
  int64_t fallbacks = 0;
  /// Whether the row groups follow one another in the column's order. Absent if their bounds cannot show it.
  std::optional<bool> isOrdered;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "type", self.type);
    f(3, "rows", self.rows);
    f(4, "bytes", self.bytes);
    f(5, "codecs", self.codecs);
    f(6, "encodings", self.encodings);
    f(7, "nulls", self.nulls);
    f(8, "chunks", self.chunks);
    f(9, "dictionaries", self.dictionaries);
    f(10, "fallbacks", self.fallbacks);
    f(11, "isOrdered", self.isOrdered);
  }
};

/// The table's files must be loaded.
ColumnFacts describeColumn(const Table& table, int column);

}  // namespace floorplan::compare
