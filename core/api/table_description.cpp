#include "api/table_description.h"

#include "query/names.h"

namespace floorplan {
namespace {

ColumnKind kindOf(const Column& column) {
  if (!column.isFlat()) return ColumnKind::Nested;
  const ValueType& type = column.leaves[0].type;
  if (type.isNumber()) return ColumnKind::Number;
  if (type.isTemporal()) return ColumnKind::Temporal;
  switch (type.kind) {
    case Kind::Boolean: return ColumnKind::Boolean;
    case Kind::Json: return ColumnKind::Json;
    case Kind::Binary: return ColumnKind::Binary;
    case Kind::Geometry: return ColumnKind::Geometry;
    default: return ColumnKind::Text;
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

Names namesOf(ColumnKind) {
  static constexpr std::string_view kNames[] = {"boolean", "number", "temporal", "text",
                                                "json",    "binary", "geometry", "nested"};
  return kNames;
}

TableDescription describeTable(const OpenedTable& opened) {
  const Table& table = *opened.table;
  const ColumnNames names(table);
  TableDescription description{table.rowCount(), opened.findings, opened.neededKeys};
  for (int c = 0; c < table.columnCount(); ++c) description.columns.push_back(describeColumn(table, names, c));
  for (const Part& part : table.parts()) description.files.push_back(describeFile(part));
  return description;
}

}  // namespace floorplan
