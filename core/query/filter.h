#pragma once

#include "query/key_set.h"
#include "query/pattern.h"
#include "scan/field_reader.h"
#include "vector/row_mask.h"

namespace floorplan {

/// A test of one column. It is only ever asked whether it is true: NOT has been pushed into it, so SQL's unknown needs
/// no value of its own.
struct Test {
  enum class Form : uint8_t { Null, Keys, Pattern };

  Form form = Form::Keys;
  /// One that is nested is tested as its cell text, unless only for null.
  TableField field;
  /// Of the forms other than Keys, whose negation is another set.
  bool negated = false;
  /// Of Keys: it compares the cell text, and not the value.
  bool comparesText = false;
  KeySet keys;
  std::optional<Pattern> pattern;
  /// Of Pattern: bytes that are not UTF-8 are matched as they are shown, not as they are stored.
  bool matchesShownText = false;
};

/// Any other condition, which is computed and which statistics cannot answer.
struct Condition {
  std::vector<TableField> fields;

  virtual ~Condition() = default;
  /// Those of `rows` for which it is true. The batch has a vector for each field.
  virtual RowMask run(const Batch& batch, const RowMask& rows) const = 0;
};

struct Filter {
  enum class Form : uint8_t { All, Any, Test, Condition };

  /// All of nothing is true, and any of nothing false.
  Form form = Form::All;
  std::vector<Filter> children;
  Test test;
  std::shared_ptr<const Condition> condition;

  static Filter of(Test test) { return {Form::Test, {}, std::move(test)}; }
  static Filter of(std::shared_ptr<const Condition> condition) {
    return {Form::Condition, {}, {}, std::move(condition)};
  }
  static Filter never() { return {Form::Any}; }
  /// These join comparisons of the same column into one, so that it is read once.
  static Filter allOf(std::vector<Filter> filters);
  static Filter anyOf(std::vector<Filter> filters);

  /// The fields that it reads, each once and in order.
  std::vector<TableField> fields() const;
};

/// The type that a field's values are compared as: its own, or for a nested one that of its text.
const ValueType& comparedType(FieldType field);
inline const ValueType& comparedType(const Table& table, TableField field) { return comparedType(field.type(table)); }

/// Keeps the rows in which any of the columns' cell text contains `text`, in any letter case.
Filter searchFilter(const Table& table, Bytes text, std::span<const TableField> fields);

}  // namespace floorplan
