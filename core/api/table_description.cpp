#include "api/table_description.h"

#include "lake/data_files.h"
#include "query/names.h"

namespace floorplan {
namespace {

ColumnKind kindOf(FieldType field) {
  if (!field.isFlat()) return ColumnKind::Nested;
  const ValueType& type = field.value();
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

ValuesInfo describeValues(const Meanings& meanings, FieldType field) {
  ValuesInfo info{field.column->typeName(*field.field), kindOf(field)};
  info.depicts = meanings.subjectOf(field);
  if (!field.isFlat()) return info;
  const ValueType& type = field.value();
  info.crs = crsOf(type);
  if (type.isInstant() && type.utc) info.zone = type.zone.empty() ? Bytes("UTC") : Bytes(type.zone);
  if (const auto* labels = meanings.labelsOf(*field.field)) info.labels = *labels;
  return info;
}

void describeFields(const Meanings& meanings, FieldType parent, const std::string& prefix, int depth,
                    std::vector<StructFieldInfo>& fields) {
  if (parent.shape() != Shape::Struct) return;
  for (size_t i = 0; i < parent.field->children.size(); ++i) {
    const std::string path = prefix + parent.field->children[i].name;
    fields.push_back({path, depth, describeValues(meanings, parent.child(i))});
    describeFields(meanings, parent.child(i), path + ".", depth + 1, fields);
  }
}

ColumnInfo describeColumn(const Table& table, const ColumnNames& names, const Meanings& meanings, int index) {
  const Column& column = table.column(index);
  const FieldType root = FieldType::of(column);
  ColumnInfo info{column.name(), describeValues(meanings, root), names.referencesTo(index)};
  if (root.shape() == Shape::Struct) describeFields(meanings, root, "", 1, info.structFields.emplace());
  if (meanings.isIndex(column)) info.index = true;
  if (table.columns()[index].partition >= 0) info.partition = true;
  if (table.log()) return info;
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

void describeVersion(const lake::Snapshot& snapshot, TableDescription& description) {
  description.format = snapshot.version.format;
  if (snapshot.version.id) description.version = std::to_string(*snapshot.version.id);
  for (size_t i = 0; i < snapshot.files.size(); ++i) {
    if (const int64_t deleted = snapshot.files[i].deletedCount(); deleted > 0)
      description.files[i].deletedRows = deleted;
  }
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
  const Meanings meanings(table);
  TableDescription description{table.rowCount(), opened.findings, opened.neededKeys};
  for (int c = 0; c < table.columnCount(); ++c)
    description.columns.push_back(describeColumn(table, names, meanings, c));
  for (const Part& part : table.parts()) description.files.push_back(describeFile(part));
  if (const lake::DataFiles* files = lake::dataFilesOf(table)) describeVersion(files->snapshot(), description);
  return description;
}

}  // namespace floorplan
