#include "syntax/query_parser.h"

#include <algorithm>
#include <ranges>

#include "base/limits.h"
#include "base/text.h"
#include "syntax/expression_parser.h"

namespace floorplan::sql {
namespace {

constexpr size_t kLongestChain = 32;

/// Words that start a part of SQL that is left to DuckDB, and what to call that part.
constexpr std::pair<Bytes, Bytes> kRefused[] = {{"join", "A join"},
                                                {"inner", "A join"},
                                                {"left", "A join"},
                                                {"right", "A join"},
                                                {"full", "A join"},
                                                {"cross", "A join"},
                                                {"natural", "A join"},
                                                {"asof", "A join"},
                                                {"semi", "A join"},
                                                {"anti", "A join"},
                                                {"positional", "A join"},
                                                {",", "A join"},
                                                {"union", "UNION"},
                                                {"except", "EXCEPT"},
                                                {"intersect", "INTERSECT"},
                                                {"qualify", "QUALIFY"},
                                                {"window", "A window"},
                                                {"using", "A sample"},
                                                {"tablesample", "A sample"},
                                                {"pivot", "PIVOT"},
                                                {"unpivot", "UNPIVOT"},
                                                {"values", "VALUES"},
                                                {"describe", "DESCRIBE"},
                                                {"summarize", "SUMMARIZE"},
                                                {"recursive", "A recursive query"}};

class QueryParser {
 public:
  explicit QueryParser(Bytes text) : tokens_(text), expressions_(tokens_, Dialect::Query) {}

  Query parseStatement() {
    Query query = parseQuery();
    tokens_.take(";");
    if (!tokens_.atEnd()) tokens_.expected("the end of the query");
    return query;
  }

 private:
  void refuseWhatIsNotOurs() const {
    for (const auto& [word, what] : kRefused) {
      if (tokens_.peek().is(word)) refuse(tokens_.peek().place, what);
    }
  }

  void limitChain(size_t length) const {
    if (length > kLongestChain)
      failAt(tokens_.peek().place, message("The query has more SELECTs than the limit of ", kLongestChain, "."));
  }

  std::string parseName(Bytes what) {
    if (!expressions_.atName()) tokens_.expected(what);
    return tokens_.take().text;
  }

  Query parseQuery() {
    limitChain(++selects_);
    const size_t outerNames = named_.size();
    if (tokens_.take("with")) parseWith();
    refuseWhatIsNotOurs();
    Query query = parseSelect();
    refuseWhatIsNotOurs();
    named_.resize(outerNames);
    return query;
  }

  /// After its opening parenthesis.
  Query parseSubquery() {
    Query query = parseQuery();
    tokens_.require(")", ")");
    return query;
  }

  void parseWith() {
    refuseWhatIsNotOurs();
    do {
      std::string name = folded(parseName("a name for the subquery"));
      tokens_.require("as", "AS");
      tokens_.require("(", "( and a SELECT");
      Query query = parseSubquery();
      named_.emplace_back(std::move(name), std::move(query));
    } while (tokens_.take(","));
  }

  /// As in DuckDB, FROM may come first, and then SELECT * may be left out.
  Query parseSelect() {
    Select select;
    const Place start = tokens_.peek().place;
    const bool startsWithFrom = tokens_.take("from");
    Query query = startsWithFrom ? parseInput(select) : Query();
    if (tokens_.take("select"))
      parseItems(select);
    else if (startsWithFrom)
      select.items.push_back({{.form = Syntax::Form::Star, .place = start}});
    else
      tokens_.expected("SELECT");
    if (!startsWithFrom && tokens_.take("from")) query = parseInput(select);
    if (tokens_.take("where")) select.where = expressions_.parse();
    if (tokens_.take("group")) parseGroupBy(select);
    if (tokens_.take("having")) select.having = expressions_.parse();
    if (tokens_.take("order")) parseOrderBy(select);
    if (tokens_.take("offset")) select.offset = expressions_.parse();
    if (tokens_.take("limit") && !tokens_.take("all")) select.limit = expressions_.parse();
    if (!select.offset && tokens_.take("offset")) select.offset = expressions_.parse();
    query.push_back(std::move(select));
    return query;
  }

  /// Takes a comma, and says whether an item follows it: a list may end with one.
  bool continuesList() {
    if (!tokens_.take(",")) return false;
    static constexpr Bytes kEnds[] = {"from", "where", "group", "having", "order", "limit", "offset", ")", ";"};
    return !tokens_.atEnd() && !std::ranges::contains(kEnds, tokens_.peek().key);
  }

  void parseItems(Select& select) {
    select.isDistinct = tokens_.take("distinct");
    if (!select.isDistinct) tokens_.take("all");
    if (tokens_.peek().is("on")) refuse(tokens_.peek().place, "DISTINCT ON");
    do {
      const bool isStar = tokens_.peek().is("*") || (tokens_.peek(1).is(".") && tokens_.peek(2).is("*"));
      SelectItem& item = select.items.emplace_back(isStar ? parseStar() : expressions_.parse());
      if (isStar) continue;
      if (tokens_.take("as")) {
        if (tokens_.peek().form > Token::Form::QuotedName && tokens_.peek().form != Token::Form::String)
          tokens_.expected("a name for the column");
        item.alias = tokens_.take().text;
      } else if (expressions_.atName()) {
        item.alias = tokens_.take().text;
      }
    } while (continuesList());
  }

  Syntax parseStar() {
    Syntax star{.form = Syntax::Form::Star, .place = tokens_.peek().place};
    if (!tokens_.peek().is("*")) {
      star.names.push_back(parseName("a table's name"));
      tokens_.take();
    }
    tokens_.take();
    star.place = tokens_.since(star.place);
    if (tokens_.take("exclude")) {
      const bool isList = tokens_.take("(");
      do {
        star.operands.push_back(expressions_.parseName());
      } while (isList && continuesList());
      if (isList) tokens_.require(")", "a comma or )");
    }
    if (tokens_.peek().is("replace") || tokens_.peek().is("rename"))
      refuse(tokens_.peek().place, "* " + tokens_.peek().text);
    return star;
  }

  Query parseInput(Select& select) {
    Query input;
    if (tokens_.take("(")) {
      input = parseSubquery();
      select.inputName.clear();
    } else {
      const Token& name = tokens_.peek();
      if (name.form == Token::Form::String || tokens_.peek(1).is("(")) refuse(name.place, "Reading another source");
      select.inputName = folded(parseName("data, the table's name"));
      input = queryNamed(select.inputName, name);
    }
    refuseWhatIsNotOurs();
    if (tokens_.take("as") || expressions_.atName()) select.inputName = folded(parseName("a name for the table"));
    refuseWhatIsNotOurs();
    return input;
  }

  Query queryNamed(const std::string& name, const Token& token) const {
    for (const auto& [known, query] : std::views::reverse(named_)) {
      if (known == name) return query;
    }
    if (name != "data") failAt(token.place, message("There is no table ", token.text, ". The table is called data."));
    return {};
  }

  Syntax parseKey() {
    const Place place = tokens_.peek().place;
    return tokens_.take("all") ? Syntax{.form = Syntax::Form::Star, .place = place} : expressions_.parse();
  }

  void parseGroupBy(Select& select) {
    tokens_.require("by", "BY");
    if (tokens_.peek().is("grouping") && tokens_.peek(1).is("sets")) refuse(tokens_.peek().place, "GROUPING SETS");
    do {
      select.groupBy.push_back(parseKey());
    } while (continuesList());
  }

  void parseOrderBy(Select& select) {
    tokens_.require("by", "BY");
    do {
      OrderItem& item = select.orderBy.emplace_back(parseKey());
      item.isDescending = tokens_.take("desc");
      if (!item.isDescending) tokens_.take("asc");
      if (!tokens_.take("nulls")) continue;
      item.hasNullsFirst = tokens_.take("first");
      if (!item.hasNullsFirst) tokens_.require("last", "FIRST or LAST");
    } while (continuesList());
  }

  Tokens tokens_;
  ExpressionParser expressions_;
  /// The subqueries that WITH has named, innermost last.
  std::vector<std::pair<std::string, Query>> named_;
  size_t selects_ = 0;
};

}  // namespace

Query parseQuery(Bytes text) {
  if (text.size() > limits::kFilterBytes)
    fail(Cause::BadQuery, "The query is longer than the limit of ", ByteSize{limits::kFilterBytes}, ".");
  return QueryParser(text).parseStatement();
}

}  // namespace floorplan::sql
