#pragma once

#include "base/json_writer.h"
#include "inspect/meanings.h"
#include "salvage/open_table.h"

namespace floorplan {

/// How a column is shown.
enum class ColumnKind : uint8_t { Boolean, Number, Temporal, Text, Json, Binary, Geometry, Nested };
Names namesOf(ColumnKind);

/// What a column and a field of its structs have in common.
struct ValuesInfo {
  std::string type;
  ColumnKind kind{};
  std::optional<Bytes> crs;
  std::optional<Bytes> zone;
  std::optional<std::vector<std::string>> labels;
  std::optional<Subject> depicts;

  void fields(this auto& self, auto&& f) {
    f(11, "type", self.type);
    f(12, "kind", self.kind);
    f(13, "crs", self.crs);
    f(14, "zone", self.zone);
    f(15, "labels", self.labels);
    f(16, "depicts", self.depicts);
  }
};

struct StructFieldInfo {
  /// The names below the column, joined by dots.
  std::string path;
  int32_t depth = 0;
  ValuesInfo values;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "depth", self.depth);
    self.values.fields(f);
  }
};

struct ColumnInfo {
  Bytes name;
  ValuesInfo values;
  std::vector<std::string> references;
  std::optional<bool> partition;
  std::optional<std::vector<std::string>> alternatives;
  std::optional<bool> index;
  /// Depth first.
  std::optional<std::vector<StructFieldInfo>> structFields;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    self.values.fields(f);
    f(2, "references", self.references);
    f(3, "partition", self.partition);
    f(4, "alternatives", self.alternatives);
    f(5, "index", self.index);
    f(6, "fields", self.structFields);
  }
};

struct FileInfo {
  Bytes path;
  int32_t input = 0;
  int64_t size = 0;
  Range rows;
  int32_t rowGroups = 0;
  Nullable<Bytes> writer;
  std::optional<Cause> unreadable;
  std::vector<std::string> differences;
  std::optional<int64_t> deletedRows;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "input", self.input);
    f(3, "size", self.size);
    f(4, "rows", self.rows);
    f(5, "rowGroups", self.rowGroups);
    f(6, "writer", self.writer);
    f(7, "unreadable", self.unreadable);
    f(8, "differences", self.differences);
    f(9, "deletedRows", self.deletedRows);
  }
};

/// What the library's Table shows as its properties. It views the table's own text.
struct TableDescription {
  int64_t rowCount = 0;
  Findings findings;
  std::vector<NeededKey> neededKeys;
  std::vector<ColumnInfo> columns;
  std::vector<FileInfo> files;
  TableFormat format{};
  Nullable<std::string> version;

  void fields(this auto& self, auto&& f) {
    f(1, "rowCount", self.rowCount);
    f(2, "findings", self.findings);
    f(3, "neededKeys", self.neededKeys);
    f(4, "columns", self.columns);
    f(5, "files", self.files);
    f(6, "format", self.format);
    f(7, "version", self.version);
  }
};

TableDescription describeTable(const OpenedTable& opened);

}  // namespace floorplan
