#pragma once

#include "format/file_metadata.h"
#include "format/page_metadata.h"

/// A Parquet file is written as its row groups, in any worker, and then its end. These records carry what the end must
/// say from the one to the other.
namespace floorplan {

struct ChunkRecord {
  ColumnMetaData meta;
  std::optional<OffsetIndex> offsetIndex;
  std::optional<ColumnIndex> columnIndex;

  void fields(this auto& self, auto&& f) {
    f(1, "meta", self.meta);
    f(2, "offsetIndex", self.offsetIndex);
    f(3, "columnIndex", self.columnIndex);
  }
};

struct GroupRecord {
  int64_t rows = 0;
  std::vector<ChunkRecord> chunks;
  std::optional<std::vector<SortingColumn>> sorting;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "chunks", self.chunks);
    f(3, "sorting", self.sorting);
  }
};

/// Row groups that were written together. Their offsets count from the start of the first.
struct GroupRecords {
  int64_t size = 0;
  std::vector<GroupRecord> groups;

  void fields(this auto& self, auto&& f) {
    f(1, "size", self.size);
    f(2, "groups", self.groups);
  }

  /// The result points into `bytes`.
  static GroupRecords parse(Bytes bytes) {
    return thrift::parseOr<GroupRecords>(Cause::Io, "a row group's metadata", bytes);
  }
};

}  // namespace floorplan
