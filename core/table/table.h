#pragma once

#include <map>
#include <set>

#include "format/file.h"
#include "table/deleted_rows.h"
#include "table/table_log.h"

namespace floorplan {

enum class PartState : uint8_t { Ok, Unknown, Damaged, Missing };
Names namesOf(PartState);

/// The state of a file's five parts, in the order that it has them.
struct Anatomy {
  PartState firstMagic{};
  PartState pages{};
  PartState footer{};
  PartState footerLength{};
  PartState lastMagic{};

  void fields(this auto& self, auto&& f) {
    f(1, "firstMagic", self.firstMagic);
    f(2, "pages", self.pages);
    f(3, "footer", self.footer);
    f(4, "footerLength", self.footerLength);
    f(5, "lastMagic", self.lastMagic);
  }
};

/// One of a table's files.
struct Part {
  std::string path;
  std::shared_ptr<const Source> source;
  /// Null if it gives no rows, and `unreadable` says why. From a manifest or a log, also until `loadFiles`.
  std::shared_ptr<File> file;
  std::optional<Cause> unreadable;
  Anatomy anatomy;
  /// Where salvage guessed the schema: for each column, the types that it could also be.
  std::vector<std::vector<std::string>> alternatives;

  /// What the table is laid out by. Table takes these from `file`, where there is one.
  std::shared_ptr<const Schema> schema;
  std::vector<int64_t> groupRows;

  // Only the part of a table with a log has these. Its `schema` is the file's under the table's names.
  DeletedRows deleted;
  /// What opening it noticed.
  Findings findings;
  /// Why it could not be opened. Its rows keep their numbers, and all their cells are lost.
  Loss loss;

  // The rest is filled in by Table.
  Range rows;
  /// For each of the table's columns, its position in this file or -1.
  std::vector<int> columnOf;
  /// For each partition column, the value as stored, or nothing for null.
  std::vector<std::optional<std::string>> partitionValues;
  std::vector<std::string> differences;
};

/// A row group that has live rows. In a table with a log, one stands for all those of a file that is not yet loaded.
struct Group {
  int part = 0;
  int rowGroup = 0;
  Range rows;
  /// How many rows its file stores before it.
  int64_t storedBefore = 0;
};

/// Where a row group stands in its table, for findings.
struct GroupPlace {
  int64_t firstRow = 0;
  std::optional<std::string> file;
  /// Set if its file has deleted rows.
  const DeletedRows* deleted = nullptr;
  int64_t storedBefore = 0;

  /// The live rows among these stored ones. Both count in the row group.
  Range liveRows(Range stored) const;
  /// The reverse, for runs in order.
  std::vector<Range> storedRows(std::span<const Range> live) const;
  Range tableRows(Range stored) const { return liveRows(stored).shifted(firstRow); }
};

/// A leaf column of one of a table's files.
struct PartLeaf {
  int32_t part = 0;
  int32_t leaf = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "part", self.part);
    f(2, "leaf", self.leaf);
  }

  auto operator<=>(const PartLeaf&) const = default;
};

struct TableColumn {
  /// A file's own column where one serves for all, else one made to hold them all.
  std::shared_ptr<const Column> column;
  /// Its position among the partition columns, or -1.
  int partition = -1;
  /// No type holds every file's values exactly, so it is text.
  bool typesConflict = false;
  /// What a field is in a file that lacks it, by the field's element, if that is not null. A struct's entry is empty.
  std::map<int, std::string> defaults;
};

struct TableOptions {
  /// Only a folder has partitions, and findings that name their file.
  bool isFolder = false;
  bool salvage = false;
  /// The columns whose types are known to conflict. It can take the bounds in every footer to tell.
  std::vector<int32_t> conflicts;

  void fields(this auto& self, auto&& f) {
    f(1, "isFolder", self.isFolder);
    f(2, "salvage", self.salvage);
    f(3, "conflicts", self.conflicts);
  }
};

/// Gives a table the files of parts that came with only a schema and counts of rows.
class FileLoader {
 public:
  FileLoader() = default;
  FileLoader(const FileLoader&) = delete;
  FileLoader& operator=(const FileLoader&) = delete;
  virtual ~FileLoader() = default;

  virtual Task<std::shared_ptr<File>> load(int index, const Part& part) = 0;
};

/// Files as one table. A single file is a table of one.
class Table {
 public:
  Table(std::vector<Part> parts, bool isFolder, bool salvage) : Table(std::move(parts), {isFolder, salvage}, nullptr) {}
  Table(std::vector<Part> parts, const TableOptions& options, std::unique_ptr<FileLoader> loader);
  /// The log has given the columns, and for each part its partition values and, as one group, its live rows.
  Table(std::vector<Part> parts, std::vector<TableColumn> columns, std::shared_ptr<TableLog> log, bool salvage);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() = default;

  std::span<const Part> parts() const { return parts_; }
  std::span<const Group> groups() const { return groups_->groups; }
  std::span<const TableColumn> columns() const { return columns_; }
  const Column& column(int index) const { return *columns_[index].column; }
  int columnCount() const { return static_cast<int>(columns_.size()); }
  int64_t rowCount() const { return groups().empty() ? 0 : groups().back().rows.end; }
  bool isFolder() const { return isFolder_; }
  bool salvages() const { return salvage_; }
  /// Null unless it is a Delta or Iceberg table.
  const TableLog* log() const { return log_.get(); }
  /// How the files disagree.
  const Findings& drift() const { return drift_; }

  /// Gives a `file` to each part that holds any of these rows.
  Task<> loadFiles(std::span<const Range> rows);

  Task<> loadParts(std::vector<int> parts);
  /// Loading a file may replace the list of groups. While this is held, each list from now on stays where it is.
  std::shared_ptr<const void> holdGroups() const { return groups_; }
  /// The groups that hold any of `rows`.
  std::span<const Group> groupsOf(Range rows) const;
  /// Fails unless its file is loaded.
  const Part& partOf(const Group& group) const;
  GroupPlace placeOf(const Group& group) const;
  /// The file's own column behind one of the table's, if it has one and is not lost.
  const Column* storedColumn(const Group& group, int column) const;
  /// What a column takes in a group, compressed and not, for planning. A column that cannot be read takes nothing.
  struct Size {
    int64_t stored = 0;
    int64_t unpacked = 0;
    /// About what its strings come to once each use of a dictionary's entry is written out.
    int64_t expanded = 0;
  };
  Size sizeOf(const Group& group, int column) const;

  /// Its statistics or indexes have been found wrong.
  void distrust(PartLeaf leaf) { distrusted_.insert(leaf); }
  bool trusts(PartLeaf leaf) const { return !distrusted_.contains(leaf); }

 private:
  struct GroupList {
    std::vector<Group> groups;
    std::shared_ptr<GroupList> next;
  };

  void numberRows();
  Task<> loadFile(int index);
  Task<> openFromLog(int index, Result<Part>& opened);
  void adopt(int index, Result<Part> opened, std::vector<Group>& groups);
  void replaceGroups(std::span<const Group> groups);
  Size guessSize(const Group& group, int column) const;

  std::vector<Part> parts_;
  std::unique_ptr<FileLoader> loader_;
  std::shared_ptr<TableLog> log_;
  int unloaded_ = 0;
  std::shared_ptr<GroupList> groups_ = std::make_shared<GroupList>();
  /// How many of the leaves of a table with a log vary in width.
  int64_t varyingLeaves_ = 0;
  std::vector<TableColumn> columns_;
  Findings drift_;
  std::set<PartLeaf> distrusted_;
  bool isFolder_;
  bool salvage_;
};

}  // namespace floorplan
