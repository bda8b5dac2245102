#include "syntax/expression_parser.h"

#include <algorithm>

#include "base/limits.h"

namespace floorplan::sql {
namespace {

using enum Syntax::Form;

/// Bounds the recursion of everything that walks a tree. A long sum is as high as it has terms.
constexpr int kHighestTree = 2 * limits::kFilterDepth;

template <class... Operands>
std::vector<Syntax> listOf(Operands... operands) {
  std::vector<Syntax> list;
  (list.push_back(std::move(operands)), ...);
  return list;
}

[[noreturn]] void failTooDeep(Place place) {
  failAt(place, message("This nests more deeply than the limit of ", limits::kFilterDepth, "."));
}

bool isTypeOfLiteral(Bytes word) {
  return word == "date" || word == "time" || word == "timestamp" || word == "timestamptz";
}

}  // namespace

Syntax ExpressionParser::node(Syntax::Form form, Bytes text, Place start, std::vector<Syntax> operands) const {
  Syntax syntax{
      .form = form, .text = std::string(text), .operands = std::move(operands), .place = tokens_.since(start)};
  for (const Syntax& operand : syntax.operands) syntax.height = std::max(syntax.height, operand.height + 1);
  if (syntax.height > kHighestTree) failTooDeep(syntax.place);
  return syntax;
}

Syntax ExpressionParser::parse(Precedence floor) {
  Syntax left = parsePrefix();
  for (Precedence next; (next = nextPrecedence()) > floor;) left = parseInfix(std::move(left), next);
  return left;
}

Syntax ExpressionParser::parseNested(Precedence floor) {
  if (++depth_ > limits::kFilterDepth) failTooDeep(tokens_.peek().place);
  Syntax inner = parse(floor);
  --depth_;
  return inner;
}

Precedence ExpressionParser::nextPrecedence() const {
  const Token& token = tokens_.peek();
  if (token.form == Token::Form::Symbol && (token.is("->") || Bytes("~&|@").contains(token.key)))
    refuse(token.place, "The operator " + token.key);
  if ((token.is("similar") && tokens_.peek(1).is("to")) || (token.is("at") && tokens_.peek(1).is("time")))
    refuse(token.place, token.is("at") ? "AT TIME ZONE" : "SIMILAR TO");
  return token.is("not") ? Precedence::Test : precedenceOf(token.key);
}

Syntax ExpressionParser::parseInfix(Syntax left, Precedence precedence) {
  if (precedence == Precedence::Is) return parseIs(std::move(left));
  if (precedence == Precedence::Test) return parseTest(std::move(left));
  const Place start = left.place;
  const std::string& symbol = tokens_.take().key;
  std::vector<Syntax> operands = listOf(std::move(left));
  do {
    operands.push_back(parse(precedence));
  } while (precedence <= Precedence::And && tokens_.take(symbol));
  if (precedence == Precedence::Comparison && nextPrecedence() == precedence) tokens_.expected("AND or OR");
  return node(Operator, symbol, start, std::move(operands));
}

Syntax ExpressionParser::parseIs(Syntax value) {
  const Place start = value.place;
  tokens_.take();
  bool isNegated = tokens_.take("not");
  std::vector<Syntax> operands = listOf(std::move(value));
  if (tokens_.take("distinct")) {
    tokens_.require("from", "FROM");
    operands.push_back(parse(Precedence::Is));
  } else if (tokens_.peek().is("true") || tokens_.peek().is("false")) {
    operands.push_back(parsePrimary());
    isNegated = !isNegated;
  } else {
    tokens_.require("null", "NULL or DISTINCT FROM");
  }
  const Syntax::Form form = operands.size() == 1 ? IsNull : IsDistinct;
  Syntax test = node(form, "", start, std::move(operands));
  test.isNegated = isNegated;
  return test;
}

Syntax ExpressionParser::parseTest(Syntax value) {
  const Place start = value.place;
  const bool isNegated = tokens_.take("not");
  if (precedenceOf(tokens_.peek().key) != Precedence::Test) tokens_.expected("IN, BETWEEN, LIKE or ILIKE");
  const std::string& word = tokens_.take().key;
  std::vector<Syntax> operands = listOf(std::move(value));
  if (word == "in") {
    tokens_.require("(", "( and a list of values");
    parseList(operands);
  } else {
    operands.push_back(parse(Precedence::Test));
    if (word == "between") tokens_.require("and", "AND");
    if (word == "between" || tokens_.take("escape")) operands.push_back(parse(Precedence::Test));
  }
  Syntax test = node(word == "in" ? In : word == "between" ? Between : Like, word, start, std::move(operands));
  test.isNegated = isNegated;
  return test;
}

/// To the closing parenthesis.
void ExpressionParser::parseList(std::vector<Syntax>& items) {
  do {
    items.push_back(parseNested());
  } while (tokens_.take(",") && !tokens_.peek().is(")"));
  if (tokens_.peek().is("order")) refuse(tokens_.peek().place, "ORDER BY inside a function");
  tokens_.require(")", "a comma or )");
}

Syntax ExpressionParser::parsePrefix() {
  const Token& token = tokens_.peek();
  if (!token.is("not") && !token.is("-") && !token.is("+")) return parsePostfix(parsePrimary());
  tokens_.take();
  Syntax operand = parseNested(token.is("not") ? Precedence::Not : Precedence::Sign);
  if (token.is("not") || operand.form != Number)
    return node(Operator, token.key, token.place, listOf(std::move(operand)));
  // A sign is part of a literal, so that the literal can take the type of what it is compared with.
  if (token.is("-")) operand.text = operand.text.starts_with('-') ? operand.text.substr(1) : "-" + operand.text;
  operand.place.start = token.place.start;
  return operand;
}

Syntax ExpressionParser::parsePostfix(Syntax value) {
  for (const Place start = value.place;;) {
    if (tokens_.take("::")) {
      value = parseType(std::move(value), "cast", start);
    } else if (tokens_.take("[")) {
      Syntax index = parseNested();
      if (tokens_.peek().is(":")) refuse(tokens_.peek().place, "A slice");
      tokens_.require("]", "]");
      value = node(Index, "", start, listOf(std::move(value), std::move(index)));
    } else if (tokens_.take(".")) {
      if (tokens_.peek().form > Token::Form::QuotedName) tokens_.expected("a field's name");
      const std::string& name = tokens_.take().text;
      value = node(Field, name, start, listOf(std::move(value)));
    } else {
      return value;
    }
  }
}

Syntax ExpressionParser::parsePrimary() {
  const Token& token = tokens_.peek();
  if (token.is("(")) return parseParentheses();
  if (token.is("select") && dialect_ == Dialect::Query) refuse(token.place, "A subquery outside FROM");
  if (token.is("[") || token.is("{")) refuse(token.place, "A literal list or struct");
  const bool isBoolean = token.is("true") || token.is("false");
  if (isBoolean || token.is("null")) return node(isBoolean ? Boolean : Null, tokens_.take().key, token.place);
  switch (token.form) {
    case Token::Form::Number: return node(Number, tokens_.take().text, token.place);
    case Token::Form::String: return node(String, tokens_.take().text, token.place);
    case Token::Form::Word: return parseWord();
    default: return parseName();
  }
}

Syntax ExpressionParser::parseParentheses() {
  const Place start = tokens_.take().place;
  Syntax inner = parseNested();
  if (tokens_.peek().is(",")) refuse(tokens_.peek().place, "A row of several values");
  tokens_.require(")", "AND, OR or )");
  inner.place = tokens_.since(start);
  return inner;
}

bool ExpressionParser::startsOperand(const Token& token) const {
  if (token.form == Token::Form::Word) return !isReserved(token.key, dialect_) || token.is("true") || token.is("false");
  return token.is("(") || token.form < Token::Form::Symbol;
}

/// Most of SQL's own words may also name a column. What follows tells which is meant.
Syntax ExpressionParser::parseWord() {
  const Token& word = tokens_.peek();
  const Token& next = tokens_.peek(1);
  if (word.is("case") && (dialect_ == Dialect::Query || startsOperand(next))) return parseCase();
  if (word.is("interval") && (next.is("(") || next.form == Token::Form::Number || next.form == Token::Form::String))
    return parseInterval();
  if ((word.is("cast") || word.is("try_cast")) && next.is("(")) return parseCast();
  if (isTypeOfLiteral(word.key) && next.form == Token::Form::String) {
    tokens_.take();
    Syntax literal = node(String, tokens_.take().text, word.place);
    literal.qualifier = word.key;
    return literal;
  }
  return atName() && next.is("(") ? parseCall() : parseName();
}

bool ExpressionParser::atName() const {
  const Token& token = tokens_.peek();
  return token.form == Token::Form::QuotedName || (token.form == Token::Form::Word && !isReserved(token.key, dialect_));
}

Syntax ExpressionParser::parseName() {
  const bool isPosition = tokens_.peek().form == Token::Form::Position;
  if (!atName() && !isPosition) tokens_.expected("a column's name or a value");
  const Token& first = tokens_.take();
  std::vector<std::string> names{first.text};
  while (tokens_.peek().is(".") && tokens_.peek(1).form <= Token::Form::QuotedName) {
    tokens_.take();
    names.push_back(tokens_.take().text);
  }
  Syntax name = node(Name, isPosition ? first.text.substr(1) : "", first.place);
  name.names = std::move(names);
  name.isQuoted = first.form == Token::Form::QuotedName;
  return name;
}

Syntax ExpressionParser::parseCase() {
  const Place start = tokens_.take().place;
  std::vector<Syntax> operands;
  const bool hasSubject = !tokens_.peek().is("when");
  if (hasSubject) operands.push_back(parseNested());
  tokens_.require("when", "WHEN");
  do {
    operands.push_back(parseNested());
    tokens_.require("then", "THEN");
    operands.push_back(parseNested());
  } while (tokens_.take("when"));
  operands.push_back(tokens_.take("else") ? parseNested() : node(Null, "null", start));
  tokens_.require("end", "WHEN, ELSE or END");
  Syntax choice = node(Case, "", start, std::move(operands));
  choice.hasSubject = hasSubject;
  return choice;
}

Syntax ExpressionParser::parseCast() {
  const Token& word = tokens_.take();
  tokens_.take();
  Syntax value = parseNested();
  tokens_.require("as", "AS and a type");
  Syntax cast = parseType(std::move(value), word.key, word.place);
  tokens_.require(")", ")");
  cast.place = tokens_.since(word.place);
  return cast;
}

Syntax ExpressionParser::parseType(Syntax value, Bytes cast, Place start) {
  if (tokens_.peek().form != Token::Form::Word) tokens_.expected("a type, such as INTEGER or VARCHAR");
  std::string type = tokens_.take().key;
  if (type == "double") tokens_.take("precision");
  if (type == "timestamp" && tokens_.peek(1).is("time") && tokens_.peek(2).is("zone")) {
    if (tokens_.take("with"))
      type = "timestamptz";
    else
      tokens_.require("without", "WITH or WITHOUT");
    tokens_.take();
    tokens_.take();
  }
  std::vector<Syntax> operands = listOf(std::move(value));
  if (tokens_.take("(")) parseList(operands);
  if (tokens_.peek().is("[")) refuse(tokens_.peek().place, "A cast to a list");
  Syntax syntax = node(Cast, cast, start, std::move(operands));
  syntax.qualifier = std::move(type);
  return syntax;
}

Syntax ExpressionParser::parseInterval() {
  const Place start = tokens_.take().place;
  Syntax amount = parsePrimary();
  const bool hasUnit = amount.form != String || amount.text.find_first_not_of("+-0123456789 ") == Bytes::npos;
  if (hasUnit && tokens_.peek().form != Token::Form::Word) tokens_.expected("a unit, such as DAY");
  const std::string unit = hasUnit ? tokens_.take().key : "";
  Syntax interval = node(Interval, "", start, listOf(std::move(amount)));
  interval.qualifier = unit;
  return interval;
}

Syntax ExpressionParser::parseCall() {
  const Token& name = tokens_.take();
  tokens_.take();
  Syntax parts{.text = name.key};
  parseArguments(parts);
  const bool hasFilter = tokens_.peek().is("filter") && tokens_.peek(1).is("(");
  if (hasFilter) {
    tokens_.take();
    tokens_.take();
    tokens_.take("where");
    parts.operands.push_back(parseNested());
    tokens_.require(")", ")");
  }
  if (tokens_.take("over")) refuse(tokens_.since(name.place), "A window function (OVER)");
  Syntax call = node(Call, parts.text, name.place, std::move(parts.operands));
  call.isDistinct = parts.isDistinct;
  call.hasFilter = hasFilter;
  return call;
}

/// To the closing parenthesis. `count(*)` has no arguments, and `extract` is another spelling of `date_part`.
void ExpressionParser::parseArguments(Syntax& call) {
  if (call.text == "count" && tokens_.peek(1).is(")")) tokens_.take("*");
  if (tokens_.take(")")) return;
  if (call.text == "extract") {
    const Token& part = tokens_.take();
    call.text = "date_part";
    call.operands.push_back(node(String, part.text, part.place));
    tokens_.require("from", "FROM");
  }
  call.isDistinct = startsOperand(tokens_.peek(1)) || dialect_ == Dialect::Query ? tokens_.take("distinct") : false;
  parseList(call.operands);
}

std::optional<Syntax> parseCondition(Bytes text) {
  if (text.size() > limits::kFilterBytes)
    fail(Cause::BadQuery, "The filter is longer than the limit of ", ByteSize{limits::kFilterBytes}, ".");
  Tokens tokens(text);
  tokens.take("where");
  if (tokens.atEnd()) return std::nullopt;
  Syntax condition = ExpressionParser(tokens, Dialect::Filter).parse();
  tokens.take(";");
  if (!tokens.atEnd()) tokens.expected("AND or OR");
  return condition;
}

}  // namespace floorplan::sql
