#pragma once

#include "table/table.h"

namespace floorplan {

struct ColumnSizes {
  std::string name;
  int64_t before = 0;
  int64_t after = 0;
  /// Of the values that were written.
  std::vector<Encoding> encodings;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "before", self.before);
    f(3, "after", self.after);
    f(4, "encodings", self.encodings);
  }
};

struct SizeForecast {
  int64_t before = 0;
  /// The whole file, which also has Bloom filters, the page index and the footer.
  int64_t after = 0;
  int64_t rowGroups = 0;
  /// Every row was written, so nothing is estimated.
  bool isExact = false;
  std::vector<ColumnSizes> columns;

  void fields(this auto& self, auto&& f) {
    f(1, "before", self.before);
    f(2, "after", self.after);
    f(3, "rowGroups", self.rowGroups);
    f(4, "isExact", self.isExact);
    f(5, "columns", self.columns);
  }
};

/// The size of a rewrite of the whole table, from the `GroupRecords` of some of it. `sampled` are the rows that those
/// were written from, or empty if they were sorted. The table's files must be loaded.
SizeForecast forecastSizes(const Table& table, std::span<const Output> groups, std::span<const Range> sampled);

}  // namespace floorplan
