#include "sql/duckdb_sql.h"

#include <algorithm>

#include "base/text.h"
#include "column/value_text.h"
#include "query/duckdb_dialect.h"
#include "sql/duckdb_filter.h"
#include "table/column_mapping.h"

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

/// The days that Spark adds to a date of its legacy calendar: `rebaseLegacyDays` in SQL.
std::string rebased(const ValueType& type, const std::string& name) {
  const std::string day = type.kind == Kind::Date ? name : message("make_timestamp(epoch_us(", name, "))::DATE");
  const std::string century = message("floor((", day, " - DATE '1970-01-01' + ", std::to_string(-kJulianMarchOfYear0),
                                      ") / ", std::to_string(kDaysPerJulianCentury), ")");
  const std::string days = message("(2 - ", century, " + floor(", century, " / 4))::INT");
  return message("CASE WHEN ", day, " < DATE '1582-10-15' THEN ", name, " + ",
                 type.kind == Kind::Date ? days : "to_hours(24 * " + days + ")", " ELSE ", name, " END");
}

/// What DuckDB reads as `name`, in the table's type.
std::string converted(const Column& stored, const Column& wanted, std::string name) {
  if (stored.isFlat() && stored.leaves[0].type.hasLegacyCalendar) name = rebased(stored.leaves[0].type, name);
  if (stored.typeName() == wanted.typeName()) return name;
  if (wanted.typeName() == "string") return duckDbText(stored, stored.root, "(" + name + ")");
  if (stored.isFlat() && wanted.isFlat()) {
    const ValueType& from = stored.leaves[0].type;
    const ValueType& to = wanted.leaves[0].type;
    if (to.kind == Kind::Duration)
      return name + " * " + std::to_string(ticksPerSecond(to.unit) / ticksPerSecond(from.unit));
    // A cast would take the time for one in the session's zone.
    if (to.utc && !from.utc) return message("(", name, ") AT TIME ZONE 'UTC'");
  }
  return message("(", name, ")::", duckDbType(wanted, wanted.root));
}

/// Writes the table as a DuckDB relation. DuckDB's own reading of Hive paths differs in many ways: it looks above the
/// folder, lets a path overrule a stored column, and refuses uneven depths. So partition values are spelled out.
class Relation {
 public:
  Relation(const Table& table, const std::string& from, bool needsOrder)
      : table_(table), from_(from), needsOrder_(needsOrder), names_(duckDbNames(table)) {}

  /// The names of the columns that give each row's place in the table.
  static constexpr Bytes kOrder = "floorplan_file, floorplan_row";

  std::string write() const {
    std::vector<std::string> selects;
    std::vector<const Part*> run;
    size_t before = 0;
    for (const Part& part : table_.parts()) {
      if (!part.file) continue;
      if (!run.empty() && !canShare(*run[0], part)) {
        selects.push_back(select(run, before));
        before += std::exchange(run, {}).size();
      }
      run.push_back(&part);
    }
    selects.push_back(select(run, before));
    return "(\n  " + joined(selects, "\n  UNION ALL\n  ") + "\n)";
  }

  std::string read(std::span<const Part* const> parts) const {
    // The files are named one by one, since no glob has their order or leaves out the hidden ones.
    std::vector<std::string> files;
    for (const Part* part : parts)
      files.push_back(
          pathLiteral(table_.isFolder() ? message(from_, from_.ends_with('/') ? "" : "/", part->path) : from_));
    return message("read_parquet(", files.size() == 1 ? files[0] : "[\n    " + joined(files, ",\n    ") + "\n  ]",
                   ", hive_partitioning = false)");
  }

  /// A stored column hides DuckDB's own of the same name.
  static bool hides(const Part& part, Bytes name) {
    return std::ranges::any_of(part.file->schema().columns,
                               [&](const Column& column) { return folded(column.name()) == name; });
  }

 private:
  static bool canShare(const Part& a, const Part& b) {
    const auto isSame = [](const Column& x, const Column& y) { return x.name() == y.name() && isStoredAlike(x, y); };
    return std::ranges::equal(a.file->schema().columns, b.file->schema().columns, isSame) && !hides(a, "file_index");
  }

  std::string partitionValue(std::span<const Part* const> parts, const TableColumn& column) const {
    const std::string type = duckDbType(*column.column, column.column->root);
    std::vector<std::string> values;
    for (const Part* part : parts) {
      const bool isNull = column.partition < 0 || !part->partitionValues[column.partition];
      values.push_back(
          isNull ? "NULL"
                 : quoted(valueText(column.column->leaves[0].type, *part->partitionValues[column.partition]), '\''));
    }
    if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0] + "::" + type;
    return message("([", joined(values, ", "), "]::", type, "[])[file_index::BIGINT + 1]");
  }

  std::string select(std::span<const Part* const> parts, size_t before) const {
    const Part& first = *parts[0];
    const std::vector<std::string> storedNames = duckDbNames(first.file->schema());
    std::vector<std::string> items;
    for (int c = 0; c < table_.columnCount(); ++c) {
      const int own = first.columnOf[c];
      const std::string name = quoted(names_[c], '"');
      const std::string value =
          own < 0 ? partitionValue(parts, table_.columns()[c])
                  : converted(first.file->schema().columns[own], table_.column(c), quoted(storedNames[own], '"'));
      items.push_back(value == name ? name : message(value, " AS ", name));
    }
    if (needsOrder_) {
      items.push_back(std::to_string(before) + (parts.size() > 1 ? " + file_index::BIGINT" : "") +
                      " AS floorplan_file");
      items.push_back(
          message(hides(first, "file_row_number") ? "row_number() OVER ()" : "file_row_number", " AS floorplan_row"));
    }
    return message("SELECT ", joined(items, ", "), "\n  FROM ", read(parts));
  }

  const Table& table_;
  const std::string& from_;
  bool needsOrder_;
  std::vector<std::string> names_;
};

/// DuckDB's extensions read the log themselves, and give the same rows in an order of their own.
std::string scanOfLog(const TableVersion& version, Bytes from) {
  const std::string id = std::to_string(version.id.value_or(0));
  if (version.format == TableFormat::Delta)
    return message("delta_scan(", quoted(from, '\''), version.isNewest ? "" : ", version = " + id, ")");
  // Only a table that is given by its folder may have been moved.
  const Bytes file = version.metadataFile;
  if (from.ends_with(file)) from.remove_suffix(file.size());
  if (from.ends_with('/')) from.remove_suffix(1);
  const Bytes name = file.substr(file.rfind('/') + 1);
  return message("iceberg_scan(", quoted(from.empty() ? "." : from, '\''),
                 ", version = ", quoted(name.substr(0, name.find('.')), '\''),
                 name.contains(".gz.") ? ", metadata_compression_codec = 'gzip'" : "", ", allow_moved_paths = true",
                 version.isNewest ? "" : ", snapshot_from_id = " + id, ")");
}

/// Whether DuckDB reads the table as it is here, from one call.
bool isReadAsItIs(const Table& table) {
  const auto isLegacy = [](const TableColumn& column) {
    return column.column->isFlat() && column.column->leaves[0].type.hasLegacyCalendar;
  };
  return !table.isFolder() && std::ranges::none_of(table.columns(), isLegacy) &&
         !Relation::hides(table.parts()[0], "file_row_number");
}

}  // namespace

std::string writeDuckDbSql(const Table& table, const SqlQuery& query) {
  std::vector<std::string> names = duckDbNames(table);
  for (std::string& name : names) name = quoted(name, '"');
  std::vector<std::string> selected;
  std::vector<std::string> searched;
  std::vector<std::string> conditions;
  std::vector<std::string> order;
  const auto reference = [&](const FieldName& name) {
    std::string text = names[name.column];
    for (const Field* step : pathTo(table.column(name.column).root, *findField(table, name).field))
      text += "." + quoted(step->name, '"');
    return text;
  };
  for (const FieldName& name : query.columns) {
    selected.push_back(reference(name));
    if (name.path) selected.back() += " AS " + quoted(table.column(name.column).name() + "." + *name.path, '"');
  }
  for (const FieldName& name : query.searchColumns) {
    searched.push_back(message("contains(lower(",
                               duckDbText(table.column(name.column), *findField(table, name).field, reference(name)),
                               "), ", quoted(folded(query.search), '\''), ")"));
  }
  if (const std::string filter = sql::duckDbCondition(table, query.filter); !filter.empty())
    conditions.push_back(query.search.empty() ? filter : "(" + filter + ")");
  if (!query.search.empty())
    conditions.push_back(searched.empty() ? "false" : "(" + joined(searched, "\n    OR ") + ")");
  for (const SortKey& key : query.sort) {
    const FieldType type = findField(table, key.field).type(table);
    const std::string name = reference(key.field);
    const std::string operand = type.isFlat()                    ? duckDbComparable(type.value(), name)
                                : type.shape() == Shape::Variant ? duckDbText(*type.column, *type.field, name)
                                                                 : name;
    order.push_back(operand + (key.descending ? " DESC" : "") + " NULLS LAST");
  }

  const Relation relation(table, query.from, !order.empty());
  const bool isPlain = table.log() || isReadAsItIs(table);
  const std::string source = table.log() ? scanOfLog(table.log()->version(), query.from)
                             : isPlain   ? relation.read(std::array{table.parts().data()})
                                         : relation.write();
  std::string sql = message("SELECT ", selected == names && (isPlain || order.empty()) ? "*" : joined(selected, ", "),
                            "\nFROM ", source);
  if (!conditions.empty()) sql += "\nWHERE " + joined(conditions, "\n  AND ");
  // DuckDB's sort is not stable, so ties are broken by the rows' places in the files.
  if (!order.empty() && !table.log()) order.emplace_back(isPlain ? "file_row_number" : Relation::kOrder);
  if (!order.empty()) sql += "\nORDER BY " + joined(order, ", ");
  if (query.limit) sql += "\nLIMIT " + std::to_string(*query.limit);
  if (query.offset > 0) sql += "\nOFFSET " + std::to_string(query.offset);
  return sql + ";";
}

}  // namespace floorplan
