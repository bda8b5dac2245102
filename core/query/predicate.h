#pragma once

#include "query/filter.h"
#include "query/literal.h"
#include "query/names.h"

namespace floorplan {

/// A literal, and where it was typed.
struct TypedLiteral {
  Literal value;
  size_t start = 0;
  size_t end = 0;
};

/// Gives meaning to one test of a column that the parser has read, and adds it to the SQL.
class Predicate {
 public:
  /// Where the column was named.
  struct Mention {
    Bytes filter;
    size_t start;
    size_t end;
  };

  Predicate(const Table& table, FieldRef field, std::string sqlName, Mention mention, bool negated, std::string& sql)
      : table_(table),
        field_(std::move(field)),
        sqlName_(std::move(sqlName)),
        mention_(mention),
        negated_(negated),
        sql_(sql) {}

  bool isBoolean() const;
  Filter compare(Bytes comparison, const TypedLiteral& literal);
  Filter isNull(bool isNot);
  Filter isIn(std::span<const TypedLiteral> literals, bool isNot);
  Filter isBetween(const TypedLiteral& low, const TypedLiteral& high, bool isNot);
  Filter isLike(const TypedLiteral& pattern, const std::optional<TypedLiteral>& escape, bool ignoresCase, bool isNot);

 private:
  TableField valueRef() const;
  void compareTextIfMeant(std::span<const TypedLiteral> literals);
  void requireOrder() const;
  std::string sqlOperand(bool asText) const;
  /// Nothing for NULL.
  std::optional<KeyPlace> bind(const TypedLiteral& literal);
  Filter keyTest(const KeySet& keys, bool negated) const;

  const Table& table_;
  FieldRef field_;
  std::string sqlName_;
  Mention mention_;
  bool negated_;
  bool comparesText_ = false;
  std::string& sql_;
};

}  // namespace floorplan
