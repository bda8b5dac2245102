#include "syntax/printer.h"
#include "support/testing.h"
#include "syntax/expression_parser.h"

namespace floorplan::test {
namespace {

std::string reprinted(Bytes text) { return sql::print(*sql::parseCondition(text)); }

TEST_CASE("The printer keeps just the parentheses that the meaning needs") {
  const std::pair<Bytes, Bytes> cases[] = {
      {"((a + b)) * (c) - (d - e) - f", "(a + b) * c - (d - e) - f"},
      {"not (a = 1 or b is not null) && (c or d)", "NOT (a = 1 OR b IS NOT NULL) AND (c OR d)"},
      {"- -a - -1 + (-2)::int", "-(-a) - -1 + CAST(-2 AS INT)"},
      {"a not between (b and c) and d /* e */", "a NOT BETWEEN (b AND c) AND d"},
      {"j ->> 'k' = ‘it’’s’", "(j ->> 'k') = 'it’s'"},
      {"`a b`.c[1].order || #2", R"("a b"."c"[1]."order" || #2)"},
      {"count(distinct a) filter (where b) + count(*)", "count(DISTINCT a) FILTER (WHERE b) + count(*)"},
      {"case a when 1 then date '2024-01-01' + interval (n) day end",
       "CASE a WHEN 1 THEN DATE '2024-01-01' + INTERVAL (n) DAY END"}};
  for (const auto& [typed, printed] : cases) {
    CHECK(reprinted(typed) == printed);
    CHECK(reprinted(printed) == printed);
  }
}

TEST_CASE("In a filter, the words of SQL's clauses are still names") {
  CHECK(reprinted("order > 1 AND from IS NULL AND case = 2 AND end IN (3) AND interval") ==
        R"("order" > 1 AND "from" IS NULL AND "case" = 2 AND "end" IN (3) AND interval)");
}

}  // namespace
}  // namespace floorplan::test
