#pragma once

#include "base/json_writer.h"
#include "salvage/open_table.h"

namespace floorplan {

/// How a column is shown.
enum class ColumnKind : uint8_t { Boolean, Number, Temporal, Text, Json, Binary, Geometry, Nested };
Names namesOf(ColumnKind);

struct ColumnInfo {
  Bytes name;
  std::string type;
  ColumnKind kind{};
  std::vector<std::string> references;
  std::optional<bool> partition;
  std::optional<std::vector<std::string>> alternatives;
  std::optional<Bytes> crs;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "type", self.type);
    f(3, "kind", self.kind);
    f(4, "references", self.references);
    f(5, "partition", self.partition);
    f(6, "alternatives", self.alternatives);
    f(7, "crs", self.crs);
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

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "input", self.input);
    f(3, "size", self.size);
    f(4, "rows", self.rows);
    f(5, "rowGroups", self.rowGroups);
    f(6, "writer", self.writer);
    f(7, "unreadable", self.unreadable);
    f(8, "differences", self.differences);
  }
};

/// What the library's Table shows as its properties. It views the table's own text.
struct TableDescription {
  int64_t rowCount = 0;
  Findings findings;
  std::vector<NeededKey> neededKeys;
  std::vector<ColumnInfo> columns;
  std::vector<FileInfo> files;

  void fields(this auto& self, auto&& f) {
    f(1, "rowCount", self.rowCount);
    f(2, "findings", self.findings);
    f(3, "neededKeys", self.neededKeys);
    f(4, "columns", self.columns);
    f(5, "files", self.files);
  }
};

TableDescription describeTable(const OpenedTable& opened);

}  // namespace floorplan
