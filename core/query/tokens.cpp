#include "query/tokens.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace floorplan {
namespace {

struct Quotes {
  Bytes open;
  Bytes close;
  Token::Form form;
};

constexpr Quotes kQuotes[] = {{"'", "'", Token::Form::String},     {"‘", "’", Token::Form::String},
                              {"’", "’", Token::Form::String},     {"\"", "\"", Token::Form::QuotedName},
                              {"“", "”", Token::Form::QuotedName}, {"”", "”", Token::Form::QuotedName},
                              {"„", "“", Token::Form::QuotedName}, {"`", "`", Token::Form::QuotedName}};

/// Each spelling, longest first, and what it means.
constexpr std::pair<Bytes, Bytes> kSymbols[] = {{"<=", "<="}, {">=", ">="}, {"<>", "!="}, {"!=", "!="},  {"==", "="},
                                                {"≠", "!="},  {"≤", "<="},  {"≥", ">="},  {"&&", "and"}, {"−", "-"},
                                                {"=", "="},   {"<", "<"},   {">", ">"},   {"(", "("},    {")", ")"},
                                                {",", ","},   {".", "."},   {"-", "-"},   {"+", "+"},    {";", ";"}};

constexpr Bytes kSpaces[] = {" ", "\t", "\n", "\r", "\u00a0", "\u202f", "\u3000", "\u200b", "\ufeff"};

bool isLetter(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || static_cast<uint8_t>(c) >= 0x80;
}

size_t spaceAt(Bytes text) {
  const auto* space = std::ranges::find_if(kSpaces, [&](Bytes known) { return text.starts_with(known); });
  return space == std::end(kSpaces) ? 0 : space->size();
}

const Quotes* quotesAt(Bytes text) {
  const auto* quotes = std::ranges::find_if(kQuotes, [&](const Quotes& known) { return text.starts_with(known.open); });
  return quotes == std::end(kQuotes) ? nullptr : quotes;
}

const std::pair<Bytes, Bytes>* symbolAt(Bytes text) {
  const auto* symbol = std::ranges::find_if(kSymbols, [&](const auto& known) { return text.starts_with(known.first); });
  return symbol == std::end(kSymbols) ? nullptr : symbol;
}

size_t wordSize(Bytes text) {
  size_t size = 0;
  for (; size < text.size() && (isLetter(text[size]) || isDigit(text[size])); ++size) {
    const Bytes rest = text.substr(size);
    if (byteAt(rest, 0) >= 0xC0 && (spaceAt(rest) > 0 || quotesAt(rest) || symbolAt(rest))) break;
  }
  return size;
}

/// Takes letters too, so that `12abc` is one bad number and not a number and a name.
size_t numberSize(Bytes text) {
  size_t size = 0;
  const auto isExponentSign = [&] {
    return (text[size] == '-' || text[size] == '+') && (text[size - 1] | 0x20) == 'e';
  };
  while (size < text.size() && (isDigit(text[size]) || text[size] == '.' ||
                                (isLetter(text[size]) && isAscii(text.substr(size, 1))) || isExponentSign()))
    ++size;
  return size;
}

Token quotedToken(Bytes filter, size_t start, const Quotes& quotes) {
  Token token{.form = quotes.form, .start = start};
  for (size_t at = start + quotes.open.size();;) {
    const size_t close = filter.find(quotes.close, at);
    if (close == Bytes::npos) failAt(filter, start, filter.size(), message("This ", quotes.open, " is never closed."));
    token.text += filter.substr(at, close - at);
    token.end = close + quotes.close.size();
    if (!filter.substr(token.end).starts_with(quotes.close)) return token;
    token.text += quotes.close;
    at = token.end + quotes.close.size();
  }
}

Token tokenAt(Bytes filter, size_t start) {
  const Bytes rest = filter.substr(start);
  const auto token = [&](Token::Form form, size_t size) {
    return Token{form, std::string(rest.substr(0, size)), start, start + size};
  };
  const bool digitFollows = rest.size() > 1 && isDigit(rest[1]);
  if (const Quotes* quotes = quotesAt(rest)) return quotedToken(filter, start, *quotes);
  if (isDigit(rest[0]) || (rest[0] == '.' && digitFollows)) return token(Token::Form::Number, numberSize(rest));
  if (rest[0] == '#' && digitFollows)
    return token(Token::Form::Position, std::min(rest.find_first_not_of("0123456789", 1), rest.size()));
  if (const auto* symbol = symbolAt(rest))
    return {Token::Form::Symbol, std::string(symbol->second), start, start + symbol->first.size()};
  if (!isLetter(rest[0]))
    failAt(filter, start, start + 1,
           message("A filter cannot have ", rest.substr(0, 1), " here. It compares columns with values."));
  return token(Token::Form::Word, wordSize(rest));
}

int64_t utf16Size(Bytes text) {
  int64_t units = 0;
  for (const char c : text) units += isContinuationByte(c) ? 0 : static_cast<uint8_t>(c) >= 0xF0 ? 2 : 1;
  return units;
}

}  // namespace

bool Token::is(Bytes word) const {
  return form == Form::Symbol ? text == word : form == Form::Word && text.size() == word.size() && folded(text) == word;
}

std::vector<Token> tokenize(Bytes filter) {
  std::vector<Token> tokens;
  for (size_t at = 0; at < filter.size();) {
    const size_t space = spaceAt(filter.substr(at));
    at = space > 0 ? at + space : tokens.emplace_back(tokenAt(filter, at)).end;
  }
  tokens.push_back({.start = filter.size(), .end = filter.size()});
  return tokens;
}

bool isKeyword(Bytes word) {
  static constexpr Bytes kKeywords[] = {"and",  "or",   "not",   "in",   "between", "is",
                                        "null", "like", "ilike", "true", "false",   "where"};
  return word.size() <= 7 && std::ranges::contains(kKeywords, folded(word));
}

bool isPlainName(Bytes name) {
  return !name.empty() && !isDigit(name[0]) && wordSize(name) == name.size() && !isKeyword(name);
}

void failAt(Bytes filter, size_t start, size_t end, const std::string& problem) {
  fail(Finding(Cause::BadQuery, problem).at({utf16Size(filter.substr(0, start)), utf16Size(filter.substr(0, end))}));
}

}  // namespace floorplan
