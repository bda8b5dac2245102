#include "scan/projection.h"

namespace floorplan {
namespace {

/// Names may have dots in them too, so each field that `path` could start with is tried.
const Field* findBelow(const Field& parent, Bytes path) {
  if (parent.shape != Shape::Struct) return nullptr;
  if (const Field* child = parent.child(path)) return child;
  for (const Field& child : parent.children) {
    const Field* found =
        path.starts_with(child.name + ".") ? findBelow(child, path.substr(child.name.size() + 1)) : nullptr;
    if (found) return found;
  }
  return nullptr;
}

}  // namespace

TableField findField(const Table& table, const FieldName& name) {
  if (name.column >= table.columnCount()) fail(Cause::BadQuery, "There is no column at position ", name.column, ".");
  const Field& root = table.column(name.column).root;
  const Field* field = name.path ? findBelow(root, *name.path) : &root;
  if (!field) fail(Cause::BadQuery, "Column ", root.name, " has no field ", *name.path, ".");
  return {name.column, field};
}

std::vector<TableField> findFields(const Table& table, std::span<const FieldName> names) {
  std::vector<TableField> fields;
  for (const FieldName& name : names) fields.push_back(findField(table, name));
  return fields;
}

Projection::Projection(const Table& table, std::span<const FieldName> names) : fields(findFields(table, names)) {
  for (size_t i = 0; i < names.size(); ++i) {
    const SharedColumn& column = table.columns()[names[i].column].column;
    columns.push_back(names[i].path ? columnOfField(*column, *fields[i].field, column->name() + "." + *names[i].path)
                                    : column);
  }
}

}  // namespace floorplan
