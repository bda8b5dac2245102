#pragma once

#include "lake/deletion_vector.h"

namespace floorplan::lake {

struct PartitionValue {
  int32_t column = 0;
  /// As the column stores it, or nothing for null.
  std::optional<std::string> value;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "value", self.value);
  }
};

/// What a log says of one of a version's data files.
struct DataFile {
  /// Within the table's folder, or as the log has it if it is outside.
  std::string path;
  /// Nothing if the file is missing.
  std::optional<SourceRef> source;
  int64_t loggedSize = 0;
  /// The deleted rows count too. Old Delta writers leave it out, and then the footer is read.
  std::optional<int64_t> rows;
  /// The columns that have one value in all its rows.
  std::vector<PartitionValue> partition;
  /// In the format's own form, parsed only when a filter needs it.
  std::string statistics;
  /// It has one of these at most. A vector is read with the footer, since the log says how many rows it deletes.
  std::optional<DeletionVector> vector;
  std::vector<Range> deleted;
  /// Why it cannot be read, where opening the table has already found that out.
  std::optional<Cause> unreadable;

  int64_t deletedCount() const;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "source", self.source);
    f(3, "loggedSize", self.loggedSize);
    f(4, "rows", self.rows);
    f(5, "partition", self.partition);
    f(6, "statistics", self.statistics);
    f(7, "vector", self.vector);
    f(8, "deleted", self.deleted);
    f(9, "unreadable", self.unreadable);
  }
};

/// One version of a table. It is all that a worker needs to have the same table without reading the log again.
struct Snapshot {
  TableVersion version;
  /// In the format's own JSON.
  std::string schema;
  /// Delta's column mapping mode, or Iceberg's name mapping.
  std::string mapping;
  std::vector<DataFile> files;
  /// The files that hold its deleted rows, by their ids.
  std::vector<int32_t> deleteFiles;
  bool salvage = false;

  void fields(this auto& self, auto&& f) {
    f(1, "version", self.version);
    f(2, "schema", self.schema);
    f(3, "mapping", self.mapping);
    f(4, "files", self.files);
    f(5, "deleteFiles", self.deleteFiles);
    f(6, "salvage", self.salvage);
  }
};

/// A count, a size or an offset from a log, so bounded that no sum of them can overflow. Nothing if it is negative.
std::optional<int64_t> saneCount(std::optional<int64_t> number);

}  // namespace floorplan::lake
