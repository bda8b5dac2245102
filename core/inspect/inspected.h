#pragma once

#include "scan/chunk_pages.h"
#include "table/table.h"

namespace floorplan {

/// The file of a table that a call inspects. Its methods check the positions that callers give.
class Inspected {
 public:
  /// Fails if the table has no such file, or could not read it.
  Inspected(const Table& table, int index);

  const Table& table() const { return table_; }
  const Part& part() const { return table_.parts()[index_]; }
  const File& file() const { return *part().file; }
  int rowGroupCount() const { return file().rowGroupCount(); }
  int leafCount() const { return file().schema().leafCount(); }
  /// Rows of the table.
  Range rowsOf(int rowGroup) const;
  /// Whether the full check has found nothing wrong with the leaf's statistics.
  bool trusts(int leaf) const { return table_.trusts({index_, leaf}); }

  int checkedLeaf(int leaf) const;
  Chunk chunk(int rowGroup, int leaf) const;
  GroupPlace placeOf(int rowGroup) const;

  /// Where the page cache keeps what inspection has worked out, clear of its pages and page maps.
  enum class Memo : uint8_t { Regions, FooterTree, Summaries, Pages, PagePlaces };
  LruCache::Key keyOf(Memo memo, int rowGroup = 0, int leaf = 0) const;

 private:
  const Table& table_;
  int index_;
};

/// Fails with `bad-query` unless `position` is below `count`.
void checkPosition(std::string_view noun, int64_t position, int64_t count);

}  // namespace floorplan
