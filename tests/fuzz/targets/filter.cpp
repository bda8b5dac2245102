#include "base/text.h"
#include "fuzz/targets/targets.h"
#include "query/parser.h"
#include "support/fixtures.h"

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

/// The input is a filter's text.
void fuzzFilter(Bytes input) {
  // The library can send nothing else.
  if (!isUtf8(input)) return;
  const Session& session = filteredTable();
  const Result<ParsedFilter> parsed = attempt([&] { return parseFilter(session.table(), input); });
  if (parsed) return promise(session.filter(input, true) == session.filter(input, false), "pruning drops no row");
  const Finding& error = parsed.error();
  promise(error.cause == Cause::BadQuery, "a bad filter is a bad query");
  promise(error.start && error.start <= error.end && error.end <= std::ssize(input), "an error has its place");
}

Strings filterSeeds() {
  Strings seeds{"WHERE NOT (n IN (1, 2, NULL) OR n NOT BETWEEN -1e3 AND +.5) && 3 ≥ #1;", "n ILIKE ‘%É_’ OR true",
                "`n` IS NOT NULL AND “n” NOT LIKE 'a''%' AND n <> -infinity",
                "n == TIMESTAMP '2024-02-15T08:30+01:00'"};
  const Session& session = filteredTable();
  const ColumnNames names(session.table());
  for (const int column : session.allColumns()) {
    for (const std::string& name : names.referencesTo(column)) seeds.push_back(name + " IS NULL");
    for (const std::string& cell : session.column(column)) {
      if (cell != kNull) seeds.push_back(spellCondition(names, column, seeds.size() % 2 == 0 ? "=" : "<", cell));
    }
  }
  return seeds;
}

}  // namespace

FuzzTarget filterTarget() { return {"filter", fuzzFilter, filterSeeds}; }

}  // namespace floorplan::test
