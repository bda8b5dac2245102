#pragma once

#include "query/sort.h"

namespace floorplan {

struct SqlQuery {
  /// The file's or the folder's path or URL.
  std::string from;
  std::string filter;
  std::string search;
  int64_t offset = 0;
  std::optional<int64_t> limit;
  std::vector<FieldName> columns;
  std::vector<FieldName> searchColumns;
  std::vector<SortKey> sort;

  void fields(this auto& self, auto&& f) {
    f(1, "from", self.from);
    f(2, "filter", self.filter);
    f(3, "search", self.search);
    f(4, "offset", self.offset);
    f(5, "limit", self.limit);
    f(6, "columns", self.columns);
    f(7, "searchColumns", self.searchColumns);
    f(8, "sort", self.sort);
  }
};

/// A query that gives DuckDB's reading of the same rows, in the same order.
std::string writeDuckDbSql(const Table& table, const SqlQuery& query);

}  // namespace floorplan
