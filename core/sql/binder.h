#pragma once

#include "query/names.h"
#include "sql/expression.h"

namespace floorplan::sql {

/// The columns that a name can mean: a table's, or those that a subquery selects.
class Scope {
 public:
  explicit Scope(const Table& table) : table_(&table), names_(table) {}
  Scope(std::vector<std::string> names, Expressions columns) : names_(std::move(names)), columns_(std::move(columns)) {}

  const NameIndex& names() const { return names_; }
  /// As it is mentioned at `place`.
  ExpressionPtr column(size_t position, Place place) const;

 private:
  const Table* table_ = nullptr;
  NameIndex names_;
  Expressions columns_;
};

/// Gives syntax its meaning.
class Binder {
 public:
  /// A column's name may come after `tableName` and a dot.
  Binder(const Scope& scope, std::string tableName) : scope_(scope), tableName_(std::move(tableName)) {}

  ExpressionPtr bind(const Syntax& syntax);
  /// The same, for a clause that can have no aggregate and no unnest.
  ExpressionPtr bindPlain(const Syntax& syntax, Bytes clause);

  /// An alias means its expression from now on, unless a column has that name.
  void addAlias(const std::string& alias, ExpressionPtr value);
  ExpressionPtr findAlias(const std::string& name) const;
  /// From now on, outside aggregates, an alias also beats a column that these keys do not use.
  void groupBy(Expressions keys) { keys_ = std::move(keys); }

 private:
  Expressions bindAll(std::span<const Syntax> list);
  ExpressionPtr bindName(const Syntax& name);
  bool isHiddenByGrouping(const Expression& column) const;
  ExpressionPtr bindOperator(const Syntax& syntax);
  ExpressionPtr bindTest(const Syntax& syntax);
  ExpressionPtr bindCase(const Syntax& choice);
  ExpressionPtr bindCall(const Syntax& call);
  ExpressionPtr bindAggregate(const Syntax& call);

  const Scope& scope_;
  std::string tableName_;
  std::unordered_map<std::string, ExpressionPtr> aliases_;
  std::optional<Expressions> keys_;
  bool isInAggregate_ = false;
};

/// Fails if it holds an aggregate or an unnest.
void requirePlain(const Expression& expression, Bytes clause);

/// Whether a name that no column has stands for a number: NaN and the infinities are typed as they are shown.
bool namesSpecialNumber(const Syntax& name);

}  // namespace floorplan::sql
