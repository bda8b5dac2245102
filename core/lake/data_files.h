#pragma once

#include "lake/log.h"
#include "lake/projection.h"

namespace floorplan::lake {

/// Opens one Parquet file of a table or of its log. `findings` are set, as are `file`, `source` and `anatomy`.
Task<Part> openParquet(SourceRef source, const Keys& keys, SchemaPool& schemas, bool salvage);

/// A version's files, each opened when its rows are needed.
class DataFiles final : public TableLog {
 public:
  DataFiles(Snapshot snapshot, TableSchema schema, Keys keys);

  const Snapshot& snapshot() const { return snapshot_; }
  const TableVersion& version() const override { return snapshot_.version; }
  Task<Part> open(int part) override;
  LoggedValues valuesOf(int part, int column, const Field& field) const override;

  /// Reads the footers of the files whose counts are missing or in doubt, or under salvage of all, and goes by those.
  Task<> settleCounts(Findings& findings);
  /// The table of these files, which it keeps alive.
  static std::shared_ptr<Table> tableOf(const std::shared_ptr<DataFiles>& files);

  /// The log that the snapshot came from. Only the worker that read it has it.
  std::shared_ptr<Log> origin;

 private:
  Task<Part> openAsItIs(const DataFile& file);
  Task<> settle(DataFile& file, Findings& findings);
  Part partOf(const DataFile& file, int partitions) const;

  Snapshot snapshot_;
  TableSchema schema_;
  Keys keys_;
  std::vector<TableColumn> columns_;
  SchemaPool schemas_;
  std::map<const Schema*, FileProjection> projections_;
};

/// Null unless it is a Delta or Iceberg table.
const DataFiles* dataFilesOf(const Table& table);

}  // namespace floorplan::lake
