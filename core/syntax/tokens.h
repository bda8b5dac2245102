#pragma once

#include "syntax/syntax.h"

namespace floorplan::sql {

struct Token {
  enum class Form : uint8_t { Word, QuotedName, Position, Number, String, Symbol, End };

  Form form = Form::End;
  /// Without quotes.
  std::string text;
  /// A word in lower case, or a symbol in its usual spelling. Empty for the other forms.
  std::string key;
  /// As it was typed.
  Bytes source;
  Place place;

  bool is(Bytes word) const { return key == word; }
};

/// The tokens of a text, and a place among them. It takes what people type and paste as well as SQL: `==`, curly
/// quotes, backticks, non-breaking spaces.
class Tokens {
 public:
  explicit Tokens(Bytes text);

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  bool atEnd() const { return peek().form == Token::Form::End; }
  const Token& take() { return atEnd() ? peek() : tokens_[next_++]; }
  /// Takes the next token if it is this keyword or symbol.
  bool take(Bytes word);
  /// The same, but fails if it is not, saying that `what` was expected.
  void require(Bytes word, Bytes what);
  [[noreturn]] void expected(Bytes what) const;
  /// From `start` to the end of the last token taken.
  Place since(Place start) const { return {start.start, tokens_[next_ - 1].place.end}; }

 private:
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

/// A filter has no clauses, so there `order` and `from` may be names without quotes.
enum class Dialect : uint8_t { Filter, Query };

/// Whether a word, in lower case, needs quotes to be a name.
bool isReserved(Bytes word, Dialect dialect);
/// In quotes if it needs them.
std::string spellName(const std::string& name);

}  // namespace floorplan::sql
