#pragma once

#include "syntax/tokens.h"

namespace floorplan::sql {

/// Reads expressions by precedence climbing.
class ExpressionParser {
 public:
  ExpressionParser(Tokens& tokens, Dialect dialect) : tokens_(tokens), dialect_(dialect) {}

  /// Stops before the first operator that binds no more tightly than `floor`.
  Syntax parse(Precedence floor = Precedence::None);
  /// Whether the next token is a name, and no keyword.
  bool atName() const;
  Syntax parseName();

 private:
  Syntax node(Syntax::Form form, Bytes text, Place start, std::vector<Syntax> operands = {}) const;
  Syntax parseNested(Precedence floor = Precedence::None);
  Precedence nextPrecedence() const;
  Syntax parseInfix(Syntax left, Precedence precedence);
  Syntax parseIs(Syntax value);
  Syntax parseTest(Syntax value);
  void parseList(std::vector<Syntax>& items);
  Syntax parsePrefix();
  Syntax parsePostfix(Syntax value);
  Syntax parsePrimary();
  Syntax parseParentheses();
  Syntax parseWord();
  bool startsOperand(const Token& token) const;
  Syntax parseCase();
  Syntax parseCast();
  Syntax parseType(Syntax value, Bytes cast, Place start);
  Syntax parseInterval();
  Syntax parseCall();
  void parseArguments(Syntax& call);

  Tokens& tokens_;
  Dialect dialect_;
  int depth_ = 0;
};

/// The condition of a filter, or nothing if the text is blank.
std::optional<Syntax> parseCondition(Bytes text);

}  // namespace floorplan::sql
