#pragma once

#include "scan/chunk_reader.h"
#include "table/column_mapping.h"
#include "table/table.h"
#include "vector/assemble.h"

namespace floorplan {

/// One of a table's columns, or a field of its structs.
struct TableField {
  int column = 0;
  const Field* field = nullptr;
  /// Only its nulls, and a list's lengths, are wanted. Its first leaf is enough for those.
  bool isShapeOnly = false;

  static TableField of(const Table& table, int column) { return {column, &table.column(column).root}; }
  FieldType type(const Table& table) const { return {&table.column(column), field}; }
  auto operator<=>(const TableField&) const = default;
};

std::vector<TableField> wholeColumns(const Table& table, std::span<const int> columns);
/// The columns that the fields are in, each once.
std::vector<int> columnsOf(std::span<const TableField> fields);

/// The fields that lead from a column down to one of its structs' fields, ending with that one.
std::vector<const Field*> pathTo(const Field& root, const Field& field);
bool holdsVariant(const Field& field);

/// The position in its file of the leaf that holds one of the table's just as the table has it, row for row. A table
/// with a log has none such.
std::optional<int> storedLeaf(const Table& table, const Group& group, int column, int leaf);
/// The same for a leaf whose statistics apply, though its name and levels may differ and its rows may be deleted.
std::optional<int> boundingLeaf(const Table& table, const Group& group, int column, int leaf);

/// The rows of a field that the group's file does not store: a partition's value, a default, or nulls. Of a file that
/// is lost, it gives lost cells or fails.
VectorPtr absentVector(const Table& table, const Group& group, TableField field, size_t rows);

/// Reads a field of the table from one row group, whatever the group's file makes of it: the same, another type, a
/// partition value or nothing at all.
class FieldReader {
 public:
  /// `wanted` are all the rows that `read` will be asked for. All rows count among the row group's live ones.
  FieldReader(const Table& table, const Group& group, TableField field, const RowRuns& wanted, ReadOptions options);

  Task<VectorPtr> read(std::span<const Range> runs);

 private:
  struct LeafReader {
    std::unique_ptr<ChunkReader> chunk;
    /// Set where the chunk cannot be read at all.
    Loss loss;
    /// Set where the stored leaf becomes the table's value by value.
    std::optional<LeafSource> source;
  };

  void planConforming(const RowRuns& wanted, ReadOptions options);
  Task<VectorPtr> readLive(std::span<const Range> runs);
  Task<VectorPtr> readStored(std::span<const Range> runs);
  VectorPtr conformed(const VectorPtr& vector) const;
  void addLeaf(int storedLeaf, std::optional<LeafSource> source, const RowRuns& wanted, ReadOptions options);
  Task<> readLeaf(size_t index, std::span<const Range> runs, Slice& slice);
  Slice converted(const Slice& slice, const LeafSource& source, const Leaf& leaf) const;

  const Table& table_;
  const Group& group_;
  TableField field_;
  const Column* stored_;
  /// The file's type conflicts with other files', so its column is read whole, and spelled.
  bool isSpelled_ = false;
  /// In a table with a log: the field that is read, and the table's field that it is. That is the one asked for, or a
  /// struct around it if the file lacks it.
  const Field* storedField_ = nullptr;
  const Field* declaredField_ = nullptr;
  std::vector<LeafReader> leaves_;
  std::optional<Assembler> assembler_;
};

}  // namespace floorplan
