#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"

/// SQL as it was written, before any name or type is looked up. `price * 2 > 10` is
///
///     Operator ">" ── Operator "*" ── Name price
///                  │               └─ Number 2
///                  └─ Number 10
namespace floorplan::sql {

/// Where something was written, in UTF-16 units, as JavaScript counts.
struct Place {
  int32_t start = 0;
  int32_t end = 0;
};

[[noreturn]] void failAt(Place place, const std::string& problem);
/// For what is sound SQL, but not ours. `what` is the subject of a sentence: "A join".
[[noreturn]] void refuse(Place place, Bytes what);

struct Syntax {
  enum class Form : uint8_t {
    Null,
    Boolean,
    Number,
    /// `qualifier` is the word before it, as in DATE '2024-02-15'.
    String,
    /// `names` are the parts of `a.b.c`. Where the first is a position such as `#3`, `text` holds its digits.
    Name,
    /// `*`. Its operands are the names that it excludes.
    Star,
    /// `text` is its symbol or word. AND and OR take any number of operands, and NOT and a sign take one.
    Operator,
    IsNull,
    IsDistinct,
    /// The value, then the list.
    In,
    Between,
    /// `text` is `like` or `ilike`. The value, the pattern, and perhaps the escape character.
    Like,
    /// Each condition and its result, then the result otherwise. With `hasSubject`, that comes first.
    Case,
    /// `text` is `cast` or `try_cast`, and `qualifier` the type. Its precision and scale follow the value.
    Cast,
    /// `text` is the function. With `hasFilter`, the last operand is the condition of its FILTER.
    Call,
    /// `text` is the field's name.
    Field,
    Index,
    /// `qualifier` is the unit, or empty where the operand is text that names it.
    Interval,
    /// `text` is DuckDB's own SQL, for the printer to copy.
    Verbatim,
  };

  Form form = Form::Null;
  /// Keywords and functions are in lower case.
  std::string text;
  std::vector<Syntax> operands;
  std::string qualifier;
  std::vector<std::string> names;
  Place place;
  /// The number of levels in its tree.
  int height = 1;
  /// As in IS NOT, NOT IN, NOT BETWEEN and NOT LIKE.
  bool isNegated = false;
  bool isQuoted = false;
  bool isDistinct = false;
  bool hasFilter = false;
  bool hasSubject = false;

  bool isLiteral() const { return form <= Form::String; }
  bool isOperator(Bytes symbol) const { return form == Form::Operator && text == symbol; }
  bool isComparison() const;
  /// One name, without a dot or a position.
  bool isSimpleName() const { return form == Form::Name && names.size() == 1 && text.empty(); }
};

/// How tightly an operator binds, from the loosest.
enum class Precedence : uint8_t { None, Or, And, Not, Is, Comparison, Test, Other, Sum, Product, Power, Sign, Postfix };

/// Of a symbol or word between two operands, or None.
Precedence precedenceOf(Bytes symbol);

struct SelectItem {
  Syntax value;
  std::optional<std::string> alias;
};

struct OrderItem {
  Syntax value;
  bool isDescending = false;
  bool hasNullsFirst = false;
};

/// One SELECT, without its FROM. In GROUP BY and ORDER BY, a Star stands for ALL.
struct Select {
  /// What the query calls its input.
  std::string inputName = "data";
  bool isDistinct = false;
  std::vector<SelectItem> items;
  std::optional<Syntax> where;
  std::vector<Syntax> groupBy;
  std::optional<Syntax> having;
  std::vector<OrderItem> orderBy;
  std::optional<Syntax> limit;
  std::optional<Syntax> offset;
};

/// Every SELECT has one input, so a query is a chain: the first reads the table, and each other the one before it.
using Query = std::vector<Select>;

}  // namespace floorplan::sql
