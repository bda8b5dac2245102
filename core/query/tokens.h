#pragma once

#include <string>
#include <vector>

#include "base/finding.h"

namespace floorplan {

struct Token {
  enum class Form : uint8_t { Word, QuotedName, Position, Number, String, Symbol, End };

  Form form = Form::End;
  /// Without quotes, and with a symbol in its usual spelling.
  std::string text;
  /// In the filter's bytes.
  size_t start = 0;
  size_t end = 0;

  /// `word` is a keyword in lower case, or a symbol.
  bool is(Bytes word) const;
};

/// Takes what people type and paste as well as SQL: `==`, curly quotes, backticks, non-breaking spaces.
std::vector<Token> tokenize(Bytes filter);

/// Whether a name needs no quotes.
bool isPlainName(Bytes name);
bool isKeyword(Bytes word);

/// Fails with `bad-query`, placed at those bytes of the filter. The finding counts in UTF-16 units, as JavaScript does.
[[noreturn]] void failAt(Bytes filter, size_t start, size_t end, const std::string& problem);

}  // namespace floorplan
