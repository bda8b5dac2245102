#include "syntax/syntax.h"

namespace floorplan::sql {

void failAt(Place place, const std::string& problem) {
  fail(Finding(Cause::BadQuery, problem).at({place.start, place.end}));
}

void refuse(Place place, Bytes what) {
  failAt(place, message(what, " is not part of Floorplan's SQL. DuckDB can run it."));
}

bool Syntax::isComparison() const { return form == Form::Operator && precedenceOf(text) == Precedence::Comparison; }

Precedence precedenceOf(Bytes symbol) {
  using enum Precedence;
  static constexpr std::pair<Bytes, Precedence> kOperators[] = {
      {"or", Or},        {"and", And},       {"is", Is},        {"=", Comparison},  {"!=", Comparison},
      {"<", Comparison}, {"<=", Comparison}, {">", Comparison}, {">=", Comparison}, {"in", Test},
      {"between", Test}, {"like", Test},     {"ilike", Test},   {"||", Other},      {"->>", Other},
      {"+", Sum},        {"-", Sum},         {"*", Product},    {"/", Product},     {"//", Product},
      {"%", Product},    {"^", Power}};
  for (const auto& [known, precedence] : kOperators) {
    if (known == symbol) return precedence;
  }
  return None;
}

}  // namespace floorplan::sql
