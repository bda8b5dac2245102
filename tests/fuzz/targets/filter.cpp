#include "base/text.h"
#include "fuzz/targets/targets.h"
#include "query/condition.h"
#include "sql/duckdb_filter.h"
#include "sql/functions.h"
#include "support/fixtures.h"
#include "support/select.h"

namespace floorplan::test {
namespace {

/// A table of every type and nesting, with statistics to prune by.
const Session& filteredTable() {
  // Like the core's own state, which it must not outlive.
  static thread_local const Session session(
      std::vector<NamedFile>{{"n=1/types", fixture("types/dictionary.parquet")},
                             {"n=02/int96", fixture("int96/pyarrow.parquet")},
                             {"n=3.5/nested", [] {
                                const Session nested(fixture("nested/pyarrow.parquet"));
                                return nested.exportParquet({0, 8}, nested.allColumns());
                              }()}});
  return session;
}

void promiseBadQuery(const Finding& error, Bytes input) {
  promise(error.cause == Cause::BadQuery, "a mistake is a bad query: " + error.message);
  promise(error.start && error.start <= error.end && error.end <= std::ssize(input),
          "an error has its place: " + error.message);
}

/// The input is a filter's text.
void fuzzFilter(Bytes input) {
  // The library can send nothing else.
  if (!isUtf8(input)) return;
  const Session& session = filteredTable();
  const Result<std::vector<int64_t>> unpruned = attempt([&] { return session.filter(input, false); });
  if (!unpruned) return promiseBadQuery(unpruned.error(), input);
  promise(session.filter(input, true) == *unpruned, "pruning drops no row");
  sql::duckDbCondition(session.table(), input);
}

/// The input is a query's text. It is parsed, bound and run.
void fuzzSelect(Bytes input) {
  if (!isUtf8(input)) return;
  const Result<std::string> result = attempt([&] { return selectAsFile(filteredTable(), input); });
  if (!result) return result.error().cause == Cause::TooLarge ? void() : promiseBadQuery(result.error(), input);
  const Session opened(*result);
  promise(std::ssize(opened.rows()) == opened.table().rowCount(), "a result can be read");
}

Strings selectSeeds() {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): long queries go on over several lines.
  Strings seeds{
      "WITH t AS (SELECT DISTINCT n, #1 AS k FROM data d WHERE d.n IS NOT NULL) SELECT * EXCLUDE (k) FROM t LIMIT 2 "
      "OFFSET 1;",
      "SELECT n // 2, count(DISTINCT #2) FILTER (WHERE n > 1) AS c GROUP BY ALL HAVING c >= 0 ORDER BY c DESC NULLS "
      "FIRST",
      "SELECT CASE WHEN n < 2 THEN 1.5 ELSE -n % 3e0 END::DECIMAL(9, 2), TRY_CAST(n || 'x' AS INT) /* a */ -- b",
      "SELECT DATE '2024-01-31' + INTERVAL 1 MONTH - INTERVAL '2 hours', extract(dow FROM TIMESTAMP '2024-02-15 "
      "08:30')",
      R"(SELECT '{"a":[1]}' ->> '$.a[0]', regexp_extract('ab', '(b)', 1), strftime(DATE '2024-01-01', '%Y %j'))"};
  // NOLINTEND(bugprone-suspicious-missing-comma)
  const std::vector<sql::Function> functions = sql::allFunctions();
  const ColumnNames names(filteredTable().table());
  for (const int column : filteredTable().allColumns()) {
    const std::string name = names.referenceTo(column);
    seeds.push_back(message("SELECT ", name, ", max(", name, "), arg_min(", name, ", n) GROUP BY 1 ORDER BY 1"));
    seeds.push_back(message("SELECT unnest(", name, "), ", name, "[1]"));
    for (size_t i = column % 4; i < functions.size(); i += 4) {
      std::string arguments = name;
      for (const char c : functions[i].parameters.substr(0, functions[i].parameters.find(", [")))
        arguments += c == ',' ? ", " + name : "";
      seeds.push_back(message("SELECT ", functions[i].name, "(", arguments, ")"));
    }
  }
  return seeds;
}

Strings filterSeeds() {
  Strings seeds{"WHERE NOT (n IN (1, 2, NULL) OR n NOT BETWEEN -1e3 AND +.5) && 3 ≥ #1;", "n ILIKE ‘%É_’ OR true",
                "`n` IS NOT NULL AND “n” NOT LIKE 'a''%' AND n <> -infinity",
                "coalesce(n, 0) * 2 > length(n::TEXT) OR CASE WHEN n > 1 THEN true END",
                "n == TIMESTAMP '2024-02-15T08:30+01:00'"};
  const Session& session = filteredTable();
  const ColumnNames names(session.table());
  for (const int column : session.allColumns()) {
    for (const std::string& name : names.referencesTo(column)) seeds.push_back(name + " IS NULL");
    for (const std::string& cell : session.column(column)) {
      if (cell != kNull)
        seeds.push_back(
            spellCondition(names, TableField::of(names.table(), column), seeds.size() % 2 == 0 ? "=" : "<", cell));
    }
  }
  return seeds;
}

}  // namespace

FuzzTarget filterTarget() { return {"filter", fuzzFilter, filterSeeds}; }
FuzzTarget selectTarget() { return {"select", fuzzSelect, selectSeeds}; }

}  // namespace floorplan::test
