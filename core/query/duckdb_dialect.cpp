#include "query/duckdb_dialect.h"

#include <unordered_map>

#include "base/text.h"

namespace floorplan {
namespace {

std::string leafType(const ValueType& type) {
  constexpr int kWidestDecimal = 38;
  const bool inNanos = type.unit == TimeUnit::Nanos;
  const char* integer = type.bits == 8    ? "TINYINT"
                        : type.bits == 16 ? "SMALLINT"
                        : type.bits == 32 ? "INTEGER"
                                          : "BIGINT";
  if (isReadAsInteger(type)) return integer;
  switch (type.kind) {
    case Kind::Boolean: return "BOOLEAN";
    case Kind::Duration:
    case Kind::Period:
    case Kind::Signed: return integer;
    case Kind::Unsigned: return message("U", integer);
    case Kind::Float16:
    case Kind::Float: return "FLOAT";
    case Kind::Double: return "DOUBLE";
    case Kind::Decimal:
      return type.precision > kWidestDecimal || type.precision < std::max(type.scale, 1)
                 ? "DOUBLE"
                 : message("DECIMAL(", type.precision, ", ", type.scale, ")");
    case Kind::Date: return "DATE";
    case Kind::Time: return inNanos ? "TIME_NS" : "TIME";
    case Kind::Timestamp: return type.utc ? "TIMESTAMPTZ" : inNanos ? "TIMESTAMP_NS" : "TIMESTAMP";
    case Kind::Int96: return "TIMESTAMP";
    case Kind::Interval: return "INTERVAL";
    case Kind::NumberText:
    case Kind::TimeText:
    case Kind::String: return "VARCHAR";
    case Kind::Json: return "JSON";
    case Kind::Uuid: return "UUID";
    case Kind::Geometry: return "GEOMETRY";
    case Kind::Binary: break;
  }
  return "BLOB";
}

std::string periodText(Frequency frequency, const std::string& operand) {
  const std::string month =
      message("DATE '1970-01-01' + to_months(", frequency == Frequency::Quarter ? "3 * " : "", operand, ")");
  const auto formatted = [&](Bytes step, Bytes format) {
    return message("strftime(TIMESTAMP '1970-01-01' + ", step, "(", operand, "), '", format, "')");
  };
  switch (frequency) {
    case Frequency::Year: return formatted("to_years", "%Y");
    case Frequency::Quarter: return message("(year(", month, ") || 'Q' || quarter(", month, "))");
    case Frequency::Month: return formatted("to_months", "%Y-%m");
    case Frequency::Day: return formatted("to_days", "%Y-%m-%d");
    case Frequency::Hour: return formatted("to_hours", "%Y-%m-%d %H:%M");
    case Frequency::Minute: return formatted("to_minutes", "%Y-%m-%d %H:%M");
    case Frequency::Second: return formatted("to_seconds", "%Y-%m-%d %H:%M:%S");
  }
  return operand;
}

std::string microsOf(const ValueType& type, const std::string& operand) {
  if (type.unit == TimeUnit::Nanos) return operand + " // 1000";
  return type.unit == TimeUnit::Micros ? operand
                                       : operand + " * " + std::to_string(1'000'000 / ticksPerSecond(type.unit));
}

std::string integerTimeText(const ValueType& type, const std::string& operand) {
  if (type.kind == Kind::Period) return periodText(type.frequency, operand);
  if (type.kind == Kind::Date) return message("epoch_ms(", operand, ")::DATE::VARCHAR");
  const std::string micros = microsOf(type, operand + "::BIGINT");
  if (type.kind == Kind::Timestamp)
    return message("(make_timestamp(", micros, ")::VARCHAR", type.utc ? " || 'Z')" : ")");
  return message("to_microseconds(", micros, ")::VARCHAR");
}

}  // namespace

bool isReadAsInteger(const ValueType& type) {
  return type.kind == Kind::Duration || type.kind == Kind::Period || (type.kind == Kind::Date && type.width == 8) ||
         (type.isTemporal() && type.unit == TimeUnit::Seconds);
}

std::vector<std::string> duckDbNames(std::vector<std::string> names) {
  std::unordered_map<std::string, int> uses;
  for (size_t position = 0; std::string& name : names) {
    if (name.empty()) name = "C" + std::to_string(position);
    for (int earlier = 0; (earlier = uses[folded(name)]++) > 0;) name += "_" + std::to_string(earlier);
    ++position;
  }
  return names;
}

std::vector<std::string> duckDbNames(const Table& table) {
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns()) names.push_back(column.column->name());
  return duckDbNames(std::move(names));
}

std::vector<std::string> duckDbNames(const Schema& schema) {
  std::vector<std::string> names;
  for (const Column& column : schema.columns) names.push_back(column.name());
  return duckDbNames(std::move(names));
}

std::string duckDbType(const Column& column, const Field& field) {
  if (field.shape == Shape::Value) return leafType(column.leaves[field.firstLeaf].type);
  if (field.shape == Shape::Variant) return "VARIANT";
  if (field.shape == Shape::List) return duckDbType(column, field.children[0]) + "[]";
  // A group without fields is always null, and DuckDB has no type for it.
  if (field.children.empty()) return "BOOLEAN";
  std::vector<std::string> names;
  for (const Field& child : field.children) names.push_back(child.name);
  names = duckDbNames(std::move(names));
  std::string text = field.shape == Shape::Map ? "MAP(" : "STRUCT(";
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += ", ";
    if (field.shape == Shape::Struct) text += quoted(names[i], '"') + " ";
    text += duckDbType(column, field.children[i]);
  }
  return text + ")";
}

std::string duckDbText(const Column& column, const Field& field, const std::string& operand) {
  if (field.shape != Shape::Value) return message("to_json(", operand, ")::VARCHAR");
  const ValueType& type = column.leaves[field.firstLeaf].type;
  if (isReadAsInteger(type)) return integerTimeText(type, operand);
  // A cast of the value itself would be in the session's time zone.
  if (type.utc) return message("(make_timestamp(epoch_us(", operand, "))::VARCHAR || 'Z')");
  if (type.isFloat()) return message("replace(replace(", operand, "::VARCHAR, 'nan', 'NaN'), 'inf', 'Infinity')");
  if (type.kind == Kind::Binary)
    return message("coalesce(CASE WHEN NOT regexp_matches(TRY(decode(", operand,
                   ")), '^\\\\x|[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f]') THEN decode(", operand,
                   ") END, '\\x' || lower(hex(", operand, ")))");
  return type.isText() && type.kind != Kind::Json ? operand : operand + "::VARCHAR";
}

std::string duckDbComparable(const ValueType& type, const std::string& operand) {
  switch (type.kind) {
    case Kind::NumberText: return operand + "::DOUBLE";
    case Kind::TimeText: return operand + "::TIMESTAMP";
    case Kind::Json: return operand + "::VARCHAR";
    default: return operand;
  }
}

}  // namespace floorplan
