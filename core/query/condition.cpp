#include "query/condition.h"

#include "base/text.h"

namespace floorplan {
namespace {

std::string spellContaining(Bytes text) {
  if (text.find_first_of("%_") == Bytes::npos) return quoted(message("%", text, "%"), '\'');
  std::string pattern;
  for (const char c : text) pattern += Bytes("%_\\").contains(c) ? std::string{'\\', c} : std::string{c};
  return quoted("%" + pattern + "%", '\'') + " ESCAPE '\\'";
}

}  // namespace

std::string spellLiteral(const ValueType& type, Bytes value) {
  // A float's text with an exponent goes in quotes, where it is read at the column's own precision.
  const bool isNumber = type.isNumber() && !value.empty() && value.find_first_not_of("0123456789.-") == Bytes::npos;
  const bool isBoolean = type.kind == Kind::Boolean && (value == "true" || value == "false");
  // In a literal for binary, a backslash would start an escape.
  if (type.kind == Kind::Binary && !value.starts_with("\\x") && value.contains('\\')) {
    Output hex;
    appendHex(hex += "\\x", value);
    return quoted(hex.view(), '\'');
  }
  return isNumber || isBoolean ? std::string(value) : quoted(value, '\'');
}

std::string spellCondition(const ColumnNames& names, TableField field, Bytes is, Bytes value) {
  const std::string name = names.referenceTo(field.column, *field.field);
  if (is == "null" || is == "not-null") return name + (is == "null" ? " IS NULL" : " IS NOT NULL");
  if (is == "contains") return message(name, " LIKE ", spellContaining(value));
  return message(name, " ", is, " ", spellLiteral(comparedType(names.table(), field), value));
}

}  // namespace floorplan
