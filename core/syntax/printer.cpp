#include "syntax/printer.h"

#include "base/text.h"
#include "syntax/tokens.h"

namespace floorplan::sql {
namespace {

using enum Syntax::Form;

Precedence precedenceOf(const Syntax& syntax) {
  switch (syntax.form) {
    case Operator:
      // DuckDB binds this more loosely than AND, so it always gets parentheses.
      if (syntax.text == "->>") return Precedence::None;
      if (syntax.operands.size() == 1) return syntax.text == "not" ? Precedence::Not : Precedence::Sign;
      return sql::precedenceOf(syntax.text);
    case IsNull:
    case IsDistinct: return Precedence::Is;
    case In:
    case Between:
    case Like: return Precedence::Test;
    case Number: return syntax.text.starts_with('-') ? Precedence::Sign : Precedence::Postfix;
    case Interval: return Precedence::Sign;
    default: return Precedence::Postfix;
  }
}

class Printer {
 public:
  std::string run(const Syntax& syntax) {
    print(syntax);
    return std::string(out_.view());
  }

 private:
  void print(const Syntax& syntax) {
    const std::span operands = syntax.operands;
    const Bytes negation = syntax.isNegated ? " NOT" : "";
    switch (syntax.form) {
      case Null: return write("NULL");
      case Boolean:
      case Number:
      case Verbatim: return write(syntax.text);
      case String:
        if (!syntax.qualifier.empty()) keyword(syntax.qualifier + " ");
        return appendQuoted(out_, syntax.text, '\'');
      case Name: return printName(syntax);
      case Star: return write("*");
      case Operator: return printOperator(syntax);
      case IsNull:
      case IsDistinct:
        operand(operands[0], Precedence::Test);
        write(message(" IS", negation, syntax.form == IsNull ? " NULL" : " DISTINCT FROM "));
        if (syntax.form == IsDistinct) operand(operands[1], Precedence::Test);
        return;
      case In:
      case Between:
      case Like: return printTest(syntax, negation);
      case Case: return printCase(syntax);
      case Cast: return printCast(syntax);
      case Call: return printCall(syntax);
      case Field: operand(operands[0], Precedence::Sign); return write("." + spellName(syntax.text));
      case Index: operand(operands[0], Precedence::Sign); return enclosed("[", operands.subspan(1), "]");
      case Interval:
        write("INTERVAL ");
        operand(operands[0], operands[0].isLiteral() ? Precedence::Sign : Precedence::Postfix);
        if (!syntax.qualifier.empty()) keyword(" " + syntax.qualifier);
    }
  }

  void write(Bytes text) { out_ += text; }
  void keyword(Bytes word) { appendUpper(out_, word); }

  /// In parentheses unless it binds more tightly than `floor`.
  void operand(const Syntax& syntax, Precedence floor) {
    if (precedenceOf(syntax) > floor) return print(syntax);
    enclosed("(", {&syntax, 1}, ")");
  }

  void enclosed(Bytes open, std::span<const Syntax> items, Bytes close) {
    write(open);
    for (const Syntax& item : items) {
      if (&item != items.data()) write(", ");
      print(item);
    }
    write(close);
  }

  void printName(const Syntax& name) {
    for (const std::string& part : name.names) {
      const bool isFirst = &part == name.names.data();
      if (!isFirst) write(".");
      write(isFirst && !name.text.empty() ? part : name.isQuoted ? quoted(part, '"') : spellName(part));
    }
  }

  void printOperator(const Syntax& syntax) {
    const Precedence own = syntax.text == "->>" ? Precedence::Other : precedenceOf(syntax);
    if (syntax.operands.size() == 1) {
      write(syntax.text == "not" ? "NOT " : syntax.text);
      return operand(syntax.operands[0], own);
    }
    const Syntax& first = syntax.operands[0];
    const bool continuesFirst = precedenceOf(first) == own && own != Precedence::Comparison;
    operand(first, continuesFirst ? Precedence::None : own);
    for (const Syntax& next : std::span(syntax.operands).subspan(1)) {
      keyword(" " + syntax.text + " ");
      operand(next, own);
    }
  }

  void printTest(const Syntax& test, Bytes negation) {
    operand(test.operands[0], Precedence::Test);
    keyword(message(negation, " ", test.text, " "));
    if (test.form == In) return enclosed("(", std::span(test.operands).subspan(1), ")");
    operand(test.operands[1], Precedence::Test);
    if (test.operands.size() < 3) return;
    write(test.form == Between ? " AND " : " ESCAPE ");
    operand(test.operands[2], Precedence::Test);
  }

  void printCase(const Syntax& choice) {
    std::span rest = choice.operands;
    write("CASE");
    const auto part = [&](Bytes word) {
      enclosed(word, rest.first(1), "");
      rest = rest.subspan(1);
    };
    if (choice.hasSubject) part(" ");
    while (rest.size() > 1) {
      part(" WHEN ");
      part(" THEN ");
    }
    if (rest[0].form != Null) part(" ELSE ");
    write(" END");
  }

  void printCast(const Syntax& cast) {
    const std::span operands = cast.operands;
    keyword(cast.text);
    enclosed("(", operands.first(1), " AS ");
    keyword(cast.qualifier);
    if (operands.size() > 1) enclosed("(", operands.subspan(1), ")");
    write(")");
  }

  void printCall(const Syntax& call) {
    const std::span arguments = std::span(call.operands).first(call.operands.size() - (call.hasFilter ? 1 : 0));
    write(call.text);
    enclosed(call.isDistinct ? "(DISTINCT " : arguments.empty() && call.text == "count" ? "(*" : "(", arguments, ")");
    if (call.hasFilter) enclosed(" FILTER (WHERE ", std::span(call.operands).last(1), ")");
  }

  Output out_;
};

}  // namespace

std::string print(const Syntax& syntax) { return Printer().run(syntax); }

}  // namespace floorplan::sql
