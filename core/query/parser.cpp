#include "query/parser.h"

#include <charconv>

#include "base/limits.h"
#include "base/text.h"
#include "query/duckdb_dialect.h"
#include "query/predicate.h"
#include "query/tokens.h"

namespace floorplan {
namespace {

/// Recursive descent. Each rule is told whether it stands under an odd number of NOTs, and builds its negation if so.
class Parser {
 public:
  Parser(const Table& table, Bytes text)
      : names_(table), sqlNames_(duckDbNames(table)), text_(text), tokens_(tokenize(text)) {}

  ParsedFilter run() {
    take("where");
    if (peek().form == Token::Form::End) return {};
    Filter filter = parseChain("or", false, 0);
    take(";");
    if (peek().form != Token::Form::End) expected("AND or OR");
    return {std::move(filter), std::move(sql_)};
  }

 private:
  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

  bool take(Bytes word) {
    if (!peek().is(word)) return false;
    ++next_;
    return true;
  }

  /// The same, and copies it to the SQL.
  bool echo(Bytes word, Bytes sql) {
    if (peek().is(word)) sql_ += sql;
    return take(word);
  }

  [[noreturn]] void expected(Bytes what) const {
    const Token& found = peek();
    const Bytes text = cutAtCharacter(text_.substr(found.start, found.end - found.start), 60);
    failAt(text_, found.start, found.end,
           message("Expected ", what, ", found ", found.form == Token::Form::End ? "the end" : text, "."));
  }

  Filter parseChain(Bytes joiner, bool negated, int depth) {
    const bool isOr = joiner == "or";
    std::vector<Filter> parts;
    do {
      parts.push_back(isOr ? parseChain("and", negated, depth) : parseTerm(negated, depth));
    } while (echo(joiner, isOr ? " OR " : " AND "));
    return isOr != negated ? Filter::anyOf(std::move(parts)) : Filter::allOf(std::move(parts));
  }

  Filter parseTerm(bool negated, int depth) {
    if (depth > limits::kFilterDepth)
      failAt(text_, peek().start, peek().end,
             message("The filter nests more deeply than the limit of ", limits::kFilterDepth, "."));
    if (echo("not", "NOT ")) return parseTerm(!negated, depth + 1);
    if (!echo("(", "(")) return startsLiteral() ? parseReversed(negated) : parsePredicate(negated);
    Filter inner = parseChain("or", negated, depth + 1);
    if (!echo(")", ")")) expected("AND, OR or )");
    return inner;
  }

  bool startsLiteral() const {
    const Token& token = peek();
    const bool isTyped = token.is("date") || token.is("time") || token.is("timestamp") || token.is("timestamptz");
    return token.form == Token::Form::Number || token.form == Token::Form::String || token.is("-") || token.is("+") ||
           token.is("true") || token.is("false") || token.is("null") ||
           (isTyped && peek(1).form == Token::Form::String);
  }

  TypedLiteral parseLiteral() {
    const size_t start = peek().start;
    if (peek().form == Token::Form::QuotedName) expected("a value (text goes in 'single quotes')");
    // NaN and the infinities are typed as they are shown.
    const auto isSpecial = [&] { return peek().is("nan") || peek().is("inf") || peek().is("infinity"); };
    if (!startsLiteral() && !isSpecial())
      expected(peek().form == Token::Form::Word ? "a value (text goes in 'single quotes')" : "a value");
    const bool isNegative = take("-");
    if ((isNegative || take("+")) && peek().form != Token::Form::Number && !isSpecial()) expected("a number");
    const bool isTyped = peek().form == Token::Form::Word && peek(1).form == Token::Form::String;
    const std::string keyword = isTyped ? folded(tokens_[next_++].text) : "";
    using enum Literal::Form;
    const Literal::Form form = peek().form == Token::Form::String || isSpecial() ? String
                               : peek().form == Token::Form::Number              ? Number
                               : peek().is("null")                               ? Null
                                                                                 : Boolean;
    const Token& token = tokens_[next_++];
    return {{form, (isNegative ? "-" : "") + token.text, keyword}, start, token.end};
  }

  Predicate parseColumn(bool negated) {
    const Token& first = peek();
    std::optional<int> position;
    if (first.form == Token::Form::Position)
      std::from_chars(&first.text[1], first.text.data() + first.text.size(), position.emplace());
    std::vector<std::string> parts;
    do {
      const bool isName = peek().form == Token::Form::QuotedName ||
                          (peek().form == Token::Form::Word && (!parts.empty() || !isKeyword(peek().text)));
      if (!isName && !(position && parts.empty())) expected("a column's name");
      parts.push_back(tokens_[next_++].text);
    } while (take("."));
    const size_t end = tokens_[next_ - 1].end;
    if (peek().is("("))
      failAt(text_, first.start, end, "A filter has no functions. Copy the view as SQL to use DuckDB's.");
    auto field = names_.resolve(parts, position);
    if (!field) failAt(text_, first.start, end, field.error());
    std::string sql = quoted(sqlNames_[field->column], '"');
    for (const std::string& name : field->path) sql += "." + quoted(name, '"');
    return {names_.table(), std::move(*field), std::move(sql), {text_, first.start, end}, negated, sql_};
  }

  std::optional<Bytes> takeComparison() {
    for (const Bytes symbol : {"=", "!=", "<", "<=", ">", ">="}) {
      if (take(symbol)) return symbol;
    }
    return std::nullopt;
  }

  /// `5 < n`, or a lone TRUE or FALSE.
  Filter parseReversed(bool negated) {
    const TypedLiteral literal = parseLiteral();
    const std::optional<Bytes> comparison = takeComparison();
    if (!comparison && literal.value.form == Literal::Form::Boolean) {
      sql_ += literal.value.text;
      return (folded(literal.value.text) == "true") != negated ? Filter() : Filter::never();
    }
    if (!comparison) expected("a comparison with a column");
    std::string mirrored(*comparison);
    if (mirrored[0] == '<' || mirrored[0] == '>') mirrored[0] = mirrored[0] == '<' ? '>' : '<';
    return parseColumn(negated).compare(mirrored, literal);
  }

  std::vector<TypedLiteral> parseList() {
    if (!take("(")) expected("( and a list of values");
    std::vector<TypedLiteral> values;
    do {
      values.push_back(parseLiteral());
    } while (take(",") && !peek().is(")"));
    if (!take(")")) expected("a comma or )");
    return values;
  }

  Filter parsePredicate(bool negated) {
    Predicate predicate = parseColumn(negated);
    if (const std::optional<Bytes> comparison = takeComparison()) return predicate.compare(*comparison, parseLiteral());
    if (take("is")) {
      const bool isNot = take("not");
      if (!take("null")) expected("NULL");
      return predicate.isNull(isNot);
    }
    const bool isNot = take("not");
    if (take("in")) return predicate.isIn(parseList(), isNot);
    if (const bool ignoresCase = take("ilike"); ignoresCase || take("like")) {
      const TypedLiteral pattern = parseLiteral();
      return predicate.isLike(pattern, take("escape") ? std::optional(parseLiteral()) : std::nullopt, ignoresCase,
                              isNot);
    }
    if (take("between")) {
      const TypedLiteral low = parseLiteral();
      if (!take("and")) expected("AND");
      return predicate.isBetween(low, parseLiteral(), isNot);
    }
    if (isNot || !predicate.isBoolean())
      expected(isNot ? "IN, BETWEEN, LIKE or ILIKE" : "a comparison, IN, BETWEEN, LIKE or IS NULL");
    return predicate.compare("=", {{Literal::Form::Boolean, "true"}});
  }

  ColumnNames names_;
  std::vector<std::string> sqlNames_;
  Bytes text_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  std::string sql_;
};

std::string spellContaining(Bytes text) {
  if (text.find_first_of("%_") == Bytes::npos) return quoted(message("%", text, "%"), '\'');
  std::string pattern;
  for (const char c : text) pattern += Bytes("%_\\").contains(c) ? std::string{'\\', c} : std::string{c};
  return quoted("%" + pattern + "%", '\'') + " ESCAPE '\\'";
}

}  // namespace

ParsedFilter parseFilter(const Table& table, Bytes text) {
  if (text.empty()) return {};
  if (text.size() > limits::kFilterBytes)
    fail(Cause::BadQuery, "The filter is longer than the limit of ", ByteSize{limits::kFilterBytes}, ".");
  return Parser(table, text).run();
}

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

std::string spellCondition(const ColumnNames& names, int column, Bytes is, Bytes value) {
  const std::string name = names.referenceTo(column);
  if (is == "null" || is == "not-null") return name + (is == "null" ? " IS NULL" : " IS NOT NULL");
  if (is == "contains") return message(name, " LIKE ", spellContaining(value));
  return message(name, " ", is, " ",
                 spellLiteral(comparedType(names.table(), TableField::of(names.table(), column)), value));
}

}  // namespace floorplan
