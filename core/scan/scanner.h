#pragma once

#include <functional>

#include "scan/field_reader.h"

namespace floorplan {

/// Goes through some rows of one row group, a few thousand at a time. A field is decoded when it is first asked for in
/// a batch, and once however often that is, so a filter that has ruled out a batch reads no more of it.
///
///     for (Scanner scanner(table, group, fields, runs); scanner.next();) use(co_await scanner.read(0));
class Scanner {
 public:
  /// `rows` count in the group.
  Scanner(const Table& table, const Group& group, std::span<const TableField> fields, RowRuns rows);

  /// Moves on to the next batch, and returns whether there is one.
  bool next();
  size_t size() const { return size_; }
  const Group& group() const { return group_; }
  /// The batch's rows, counted in the group.
  std::span<const Range> runs() const { return runs_; }
  /// The table's number for a row of the batch. It is quick for positions that ascend.
  int64_t rowAt(size_t position);

  /// `field` is a position among those that the scanner was given.
  Task<VectorPtr> read(size_t field);
  /// Reads these side by side, so that their bytes are asked for in the same rounds.
  Task<> prefetch(std::span<const size_t> fields);
  Task<Batch> readAll();

 private:
  Task<> load(size_t field);

  const Table& table_;
  const Group& group_;
  std::span<const TableField> fields_;
  /// The rows to decode: those that were asked for, and the short gaps between them.
  RowRuns covered_;
  RowRuns asked_;
  std::span<Range> left_;
  int64_t batchRows_;

  size_t size_ = 0;
  RowRuns runs_;
  RowRuns coveredRuns_;
  /// Where the batch's rows are among the covered ones. Empty if they are all of those.
  Buffer<uint32_t> positions_;
  size_t run_ = 0;
  size_t runStart_ = 0;
  std::vector<std::unique_ptr<FieldReader>> readers_;
  std::vector<VectorPtr> vectors_;
};

/// Calls `scan(group, runs)` for each group that holds any of `rows`, several side by side. The runs count in the
/// group.
using GroupScan = std::function<Task<>(const Group&, RowRuns)>;
Task<> scanGroups(const Table& table, std::span<const TableField> fields, std::span<const Range> rows, GroupScan scan);

/// Calls `consume` for each batch of these fields of `rows`. Row groups are scanned side by side, so the batches of
/// different groups come in no set order.
Task<> scan(const Table& table, std::span<const TableField> fields, std::span<const Range> rows,
            std::function<void(const Batch&, Scanner&)> consume);

/// All of `rows` at once, in their order: a batch for each row group, or just one if they had to be reordered. It asks
/// for all the fields' bytes together, as far as memory allows.
Task<std::vector<Batch>> gather(const Table& table, std::span<const TableField> fields, const RowSet& rows,
                                ReadOptions options);

}  // namespace floorplan
