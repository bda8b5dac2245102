#include "sql/duckdb_filter.h"

#include "query/duckdb_dialect.h"
#include "query/names.h"
#include "sql/filtering.h"
#include "sql/literal.h"
#include "sql/predicate.h"
#include "syntax/expression_parser.h"
#include "syntax/printer.h"

namespace floorplan::sql {
namespace {

/// Rewrites a sound filter's tree where DuckDB would read a name, a column or a literal otherwise.
class Translator {
 public:
  explicit Translator(const Table& table) : table_(table), names_(table), duckDbNames_(duckDbNames(table)) {}

  void translate(Syntax& syntax) const {
    if (syntax.form == Syntax::Form::Name) return translateName(syntax, Reading::Value);
    if (syntax.form == Syntax::Form::IsNull && syntax.operands[0].form == Syntax::Form::Name)
      return translateName(syntax.operands[0], Reading::Plain);
    const bool isTest = syntax.isComparison() || syntax.form == Syntax::Form::In ||
                        syntax.form == Syntax::Form::Between || syntax.form == Syntax::Form::Like;
    if (isTest && translateTest(syntax)) return;
    for (Syntax& operand : syntax.operands) translate(operand);
    // DuckDB's LIKE takes only text.
    if (syntax.form == Syntax::Form::Like)
      syntax.operands[0] = {
          .form = Syntax::Form::Cast, .text = "cast", .operands = {syntax.operands[0]}, .qualifier = "varchar"};
  }

 private:
  enum class Reading : uint8_t { Plain, Value, Text };

  /// The field that a name leads to, and its names in DuckDB. The names of a Variant's fields follow as they are.
  std::optional<FieldType> resolve(const Syntax& name, std::vector<std::string>& path) const {
    const auto found = name.form == Syntax::Form::Name ? names_.find(name.names, name.text) : std::unexpected("");
    if (!found) return std::nullopt;
    std::optional type = FieldType::of(table_.column(static_cast<int>(found->column)));
    path = {duckDbNames_[found->column]};
    for (const std::string& field : found->fields) {
      if (type && type->shape() != Shape::Struct) type.reset();
      if (type) type->field = *findField(*type->field, field);
      path.push_back(type ? type->field->name : field);
    }
    return type;
  }

  void translateName(Syntax& name, Reading reading) const {
    std::vector<std::string> path;
    const std::optional<FieldType> type = resolve(name, path);
    if (path.empty()) {
      name = {.form = Syntax::Form::Cast,
              .text = "cast",
              .operands = {{.form = Syntax::Form::String, .text = name.names[0]}},
              .qualifier = "double"};
      return;
    }
    name = {.form = Syntax::Form::Name, .names = std::move(path), .isQuoted = true};
    if (type && reading == Reading::Text)
      name = {.form = Syntax::Form::Verbatim, .text = duckDbText(*type->column, *type->field, print(name))};
    else if (type && reading == Reading::Value && type->isFlat())
      name = {.form = Syntax::Form::Verbatim, .text = duckDbComparable(type->value(), print(name))};
  }

  /// Returns whether it is a test of a column against literals.
  bool translateTest(Syntax& test) const {
    const bool isReversed = test.isComparison() && test.operands[0].isLiteral();
    Syntax& name = test.operands[isReversed ? 1 : 0];
    const std::span literals = std::span(test.operands).subspan(isReversed ? 0 : 1, test.operands.size() - 1);
    std::vector<std::string> path;
    const std::optional<FieldType> field = resolve(name, path);
    if (!field || !std::ranges::all_of(literals, &Syntax::isLiteral)) return false;
    const ValueType& type = comparedType(*field);
    const bool isEquality = test.form == Syntax::Form::In || test.text == "=" || test.text == "!=";
    const bool asText =
        test.form == Syntax::Form::Like || !field->isFlat() || (isEquality && comparesText(type, literals));
    translateName(name, asText ? Reading::Text : Reading::Value);
    for (Syntax& literal : literals) {
      if (literal.form == Syntax::Form::Null) continue;
      if (auto placed = placeLiteral(asText ? resolveType(element::string()) : type, literal))
        literal = std::move(placed->forDuckDb);
    }
    return true;
  }

  const Table& table_;
  NameIndex names_;
  std::vector<std::string> duckDbNames_;
};

}  // namespace

std::string duckDbCondition(const Table& table, Bytes filter) {
  parseFilter(table, filter);
  std::optional<Syntax> condition = parseCondition(filter);
  if (!condition) return "";
  Translator(table).translate(*condition);
  return print(*condition);
}

}  // namespace floorplan::sql
