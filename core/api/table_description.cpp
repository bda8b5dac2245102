#include "api/table_description.h"

#include "base/json_writer.h"
#include "query/names.h"

namespace floorplan {
namespace {

struct ColumnInfo {
  Bytes name;
  std::string type;
  Bytes kind;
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

Bytes kindOf(const Column& column) {
  if (!column.isFlat()) return "nested";
  const ValueType& type = column.leaves[0].type;
  if (type.isNumber()) return "number";
  if (type.isTemporal()) return "temporal";
  switch (type.kind) {
    case Kind::Boolean: return "boolean";
    case Kind::Json: return "json";
    case Kind::Binary: return "binary";
    case Kind::Geometry: return "geometry";
    default: return "text";
  }
}

ColumnInfo describeColumn(const Table& table, const ColumnNames& names, int index) {
  const Column& column = table.column(index);
  ColumnInfo info{column.name(), column.typeName(), kindOf(column), names.referencesTo(index)};
  if (table.columns()[index].partition >= 0) info.partition = true;
  if (column.isFlat()) info.crs = crsOf(column.leaves[0].type);
  const Part& first = table.parts()[0];
  if (!first.alternatives.empty() && first.columnOf[index] >= 0)
    info.alternatives = first.alternatives[first.columnOf[index]];
  return info;
}

FileInfo describeFile(const Part& part) {
  FileInfo info{part.path, part.source->id(), part.source->size(), part.rows, 0, {}, part.unreadable, part.differences};
  if (!part.file) return info;
  info.rowGroups = part.file->rowGroupCount();
  info.writer = part.file->footer().meta.createdBy;
  return info;
}

}  // namespace

Output describeTable(const OpenedTable& opened) {
  const Table& table = *opened.table;
  const ColumnNames names(table);
  Output out;
  JsonWriter json(out);
  json.beginObject();
  json.field("rowCount", table.rowCount());
  json.field("findings", opened.findings);
  json.field("neededKeys", opened.neededKeys);
  json.key("columns");
  json.beginArray();
  for (int c = 0; c < table.columnCount(); ++c) json.value(describeColumn(table, names, c));
  json.endArray();
  json.key("files");
  json.beginArray();
  for (const Part& part : table.parts()) json.value(describeFile(part));
  json.endArray();
  json.endObject();
  return out;
}

}  // namespace floorplan
