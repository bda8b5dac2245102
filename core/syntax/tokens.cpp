#include "syntax/tokens.h"

#include <algorithm>

#include "base/text.h"

namespace floorplan::sql {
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

/// Each spelling, longest first, and what it means. Any other character of ASCII stands for itself.
constexpr std::pair<Bytes, Bytes> kSymbols[] = {
    {"->>", "->>"}, {"->", "->"}, {"<=", "<="},  {">=", ">="}, {"<>", "!="}, {"!=", "!="}, {"==", "="},  {"≠", "!="},
    {"≤", "<="},    {"≥", ">="},  {"&&", "and"}, {"−", "-"},   {"||", "||"}, {"//", "//"}, {"::", "::"}, {"**", "^"}};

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

int32_t utf16Size(Bytes text) {
  int32_t units = 0;
  for (const char c : text) units += isContinuationByte(c) ? 0 : static_cast<uint8_t>(c) >= 0xF0 ? 2 : 1;
  return units;
}

class Tokenizer {
 public:
  explicit Tokenizer(Bytes text) : rest_(text) {}

  Token next() {
    while (const size_t size = blankSize()) advance(Token::Form::End, size);
    if (rest_.empty()) return advance(Token::Form::End, 0);
    if (const Quotes* quotes = quotesAt(rest_)) return quotedToken(*quotes);
    const bool digitFollows = rest_.size() > 1 && isDigit(rest_[1]);
    if (isDigit(rest_[0]) || (rest_[0] == '.' && digitFollows)) return advance(Token::Form::Number, numberSize(rest_));
    if (rest_[0] == '#' && digitFollows)
      return advance(Token::Form::Position, std::min(rest_.find_first_not_of("0123456789", 1), rest_.size()));
    const auto* symbol = symbolAt(rest_);
    Token token = !symbol && isLetter(rest_[0]) ? advance(Token::Form::Word, wordSize(rest_))
                                                : advance(Token::Form::Symbol, symbol ? symbol->first.size() : 1);
    token.key = symbol ? std::string(symbol->second) : folded(token.text);
    return token;
  }

 private:
  Token advance(Token::Form form, size_t size) {
    const Bytes source = rest_.substr(0, size);
    const Place place{position_, position_ + utf16Size(source)};
    rest_.remove_prefix(size);
    position_ = place.end;
    return {.form = form, .text = std::string(source), .source = source, .place = place};
  }

  [[noreturn]] void failUnclosed(Bytes opening) const {
    failAt({position_, position_ + utf16Size(rest_)}, message("This ", opening, " is never closed."));
  }

  /// Of the space or the comment that comes next.
  size_t blankSize() const {
    if (rest_.starts_with("--")) return std::min(rest_.find_first_of("\r\n"), rest_.size());
    if (!rest_.starts_with("/*")) return spaceAt(rest_);
    // As in DuckDB, comments nest.
    for (size_t at = 0, depth = 0; at < rest_.size();) {
      const Bytes pair = rest_.substr(at, 2);
      at += pair == "/*" || pair == "*/" ? 2 : 1;
      if (pair == "/*") ++depth;
      if (pair == "*/" && --depth == 0) return at;
    }
    failUnclosed("/*");
  }

  Token quotedToken(const Quotes& quotes) {
    std::string text;
    size_t at = quotes.open.size();
    for (;; at += quotes.close.size()) {
      const size_t close = rest_.find(quotes.close, at);
      if (close == Bytes::npos) failUnclosed(quotes.open);
      text += rest_.substr(at, close - at);
      at = close + quotes.close.size();
      if (!rest_.substr(at).starts_with(quotes.close)) break;
      text += quotes.close;
    }
    Token token = advance(quotes.form, at);
    token.text = std::move(text);
    return token;
  }

  Bytes rest_;
  int32_t position_ = 0;
};

}  // namespace

Tokens::Tokens(Bytes text) {
  Tokenizer tokenizer(text);
  do {
    tokens_.push_back(tokenizer.next());
  } while (tokens_.back().form != Token::Form::End);
}

bool Tokens::take(Bytes word) {
  if (!peek().is(word)) return false;
  ++next_;
  return true;
}

void Tokens::require(Bytes word, Bytes what) {
  if (!take(word)) expected(what);
}

void Tokens::expected(Bytes what) const {
  failAt(peek().place,
         message("Expected ", what, ", found ", atEnd() ? "the end" : cutAtCharacter(peek().source, 60), "."));
}

bool isReserved(Bytes word, Dialect dialect) {
  static constexpr Bytes kInFilters[] = {"and",  "or",   "not",   "in",   "between", "is",
                                         "null", "like", "ilike", "true", "false",   "where"};
  static constexpr Bytes kInQueries[] = {"all",  "as",    "asc",    "case", "cast",   "desc",    "distinct",
                                         "else", "end",   "except", "from", "group",  "having",  "intersect",
                                         "into", "limit", "offset", "on",   "order",  "qualify", "select",
                                         "then", "union", "using",  "when", "window", "with"};
  return std::ranges::contains(kInFilters, word) ||
         (dialect == Dialect::Query && std::ranges::contains(kInQueries, word));
}

std::string spellName(const std::string& name) {
  const bool isPlain =
      !name.empty() && !isDigit(name[0]) && wordSize(name) == name.size() && !isReserved(folded(name), Dialect::Query);
  return isPlain ? name : quoted(name, '"');
}

}  // namespace floorplan::sql
