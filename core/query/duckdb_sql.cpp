#include "query/duckdb_sql.h"

#include <algorithm>

#include "base/text.h"
#include "query/parser.h"

namespace floorplan {
namespace {

std::string joined(std::span<const std::string> items, Bytes separator) {
  std::string text;
  for (const std::string& item : items) text += message(text.empty() ? "" : separator, item);
  return text;
}

/// DuckDB takes a local path as a glob.
std::string pathLiteral(Bytes path) {
  std::string escaped;
  for (const char c : path)
    escaped += !path.contains("://") && Bytes("*?[").contains(c) ? std::string{'[', c, ']'} : std::string{c};
  return quoted(escaped, '\'');
}

std::string source(const Table& table, const std::string& from) {
  if (!table.isFolder()) return message("read_parquet(", pathLiteral(from), ", hive_partitioning = false)");
  // The files are named one by one, since no glob has their order or leaves out the hidden ones.
  std::vector<std::string> files;
  for (const Part& part : table.parts()) {
    if (part.file) files.push_back(pathLiteral(message(from, from.ends_with('/') ? "" : "/", part.path)));
  }
  std::vector<std::string> types;
  for (const TableColumn& column : table.columns()) {
    if (column.partition >= 0)
      types.push_back(quoted(column.column->name(), '\'') +
                      (column.column->leaves[0].type.isText() ? ": VARCHAR" : ": BIGINT"));
  }
  const std::string hive = types.empty() ? "false" : message("true, hive_types = {", joined(types, ", "), "}");
  return message("read_parquet([\n  ", joined(files, ",\n  "), "\n], union_by_name = true, hive_partitioning = ", hive,
                 ")");
}

/// As near to the cell text as DuckDB's own casts come.
std::string asText(const Column& column, const std::string& name) {
  if (!column.isFlat()) return message("to_json(", name, ")::VARCHAR");
  const ValueType& type = column.leaves[0].type;
  if (type.utc) return message("(", name, " AT TIME ZONE 'UTC')::VARCHAR || 'Z'");
  return type.kind == Kind::String ? name : name + "::VARCHAR";
}

}  // namespace

std::string writeDuckDbSql(const Table& table, const SqlQuery& query) {
  std::vector<std::string> names = duckDbNames(table);
  for (std::string& name : names) name = quoted(name, '"');
  std::vector<std::string> selected;
  std::vector<std::string> searched;
  std::vector<std::string> conditions;
  std::vector<std::string> order;
  for (const int column : query.columns) selected.push_back(names[column]);
  for (const int column : query.searchColumns) {
    searched.push_back(message("contains(lower(", asText(table.column(column), names[column]), "), ",
                               quoted(folded(query.search), '\''), ")"));
  }
  if (const std::string filter = parseFilter(table, query.filter).sql; !filter.empty())
    conditions.push_back(query.search.empty() ? filter : "(" + filter + ")");
  if (!query.search.empty())
    conditions.push_back(searched.empty() ? "false" : "(" + joined(searched, "\n    OR ") + ")");
  for (const SortKey& key : query.sort) {
    const Column& column = table.column(key.column);
    const std::string& name = names[key.column];
    const std::string operand = !column.isFlat()                                 ? asText(column, name)
                                : column.leaves[0].type.kind == Kind::NumberText ? name + "::DOUBLE"
                                                                                 : name;
    order.push_back(operand + (key.descending ? " DESC" : "") + " NULLS LAST");
  }

  std::string sql = message("SELECT ", selected == names && !table.isFolder() ? "*" : joined(selected, ", "), "\nFROM ",
                            source(table, query.from));
  if (!conditions.empty()) sql += "\nWHERE " + joined(conditions, "\n  AND ");
  // DuckDB's sort is not stable, so ties are broken by the rows' places in the files.
  if (!order.empty())
    sql += message("\nORDER BY ", joined(order, ", "), table.isFolder() ? ", file_index" : "", ", file_row_number");
  if (query.limit) sql += "\nLIMIT " + std::to_string(*query.limit);
  if (query.offset > 0) sql += "\nOFFSET " + std::to_string(query.offset);
  return sql + ";";
}

}  // namespace floorplan
