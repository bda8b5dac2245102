#include "base/limits.h"
#include "query/condition.h"
#include "sql/filtering.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum PhysicalType;

/// Filters the column `x` of these values, each time giving the positions that match as digits.
class FilteredColumn {
 public:
  FilteredColumn(const SchemaElement& type, const std::vector<std::optional<std::string>>& values)
      : session_(columnFile(type, values)) {}

  std::string operator()(Bytes filter) const {
    std::string digits;
    for (const int64_t row : session_.filter(filter)) digits += std::to_string(row);
    return digits;
  }
  Finding errorOf(Bytes filter) const {
    const auto result = attempt([&] { return sql::parseFilter(session_.table(), filter); });
    REQUIRE_FALSE(result);
    CHECK(result.error().cause == Cause::BadQuery);
    return result.error();
  }

 private:
  Session session_;
};

FilteredColumn zeroToThreeAndNull() {
  return {element::physical(Int32), {int32(0), int32(1), int32(2), int32(3), std::nullopt}};
}

TEST_CASE("Filters have SQL's precedence and three-valued logic") {
  const FilteredColumn matches = zeroToThreeAndNull();
  const std::pair<Bytes, Bytes> cases[] = {{"", "01234"},
                                           {"x <> 1", "023"},
                                           {"2 > x", "01"},
                                           {"NOT x >= 2", "01"},
                                           {"x = 0 OR x > 1 AND x < 3", "02"},
                                           {"(x = 1 OR x > 2) AND x < 3", "1"},
                                           {"NOT (x = 1 OR x IS NULL)", "023"},
                                           {"NOT x IS NOT NULL", "4"},
                                           {"x = NULL OR NOT x = NULL", ""},
                                           {"x IN (3, NULL, 1)", "13"},
                                           {"x NOT IN (3, 1)", "02"},
                                           {"x NOT IN (3, NULL)", ""},
                                           {"x BETWEEN 1 AND 2", "12"},
                                           {"x BETWEEN 2 AND 1", ""},
                                           {"x NOT BETWEEN 2 AND NULL", "01"},
                                           {"x LIKE '2%'", "2"},
                                           {"where X == 1 oR “x” ≥ ‘3’;", "13"}};
  for (const auto& [filter, rows] : cases) {
    CAPTURE(filter);
    CHECK(matches(filter) == rows);
  }
}

TEST_CASE("A filter takes any expression, and one condition guards the next") {
  const FilteredColumn matches = zeroToThreeAndNull();
  CHECK(matches("x * x > x + 1") == "23");
  CHECK(matches("NOT (x % 2 = 0 OR x = 3)") == "1");
  CHECK(matches("coalesce(x, 9) > 2") == "34");
  CHECK(matches("x > 0 AND ln(x) > 1") == "3");
  CHECK(matches("x = 0 OR ln(x) > 1 -- the last") == "03");
  CHECK(matches("CASE x WHEN 1 THEN true END") == "1");
  CHECK_THROWS_AS(matches("ln(x) > 1"), Failure);
}

TEST_CASE("A number with an exponent is a double, and rounds the integer beside it") {
  const FilteredColumn matches(element::physical(Int64),
                               {littleEndian(int64_t{1} << 53), littleEndian((int64_t{1} << 53) + 1)});
  CHECK(matches("x = 9007199254740992") == "0");
  CHECK(matches("x = 9007199254740992e0") == "01");
}

TEST_CASE("Without a zone, only a timestamp in nanoseconds heeds an offset") {
  const Bytes filter = "x = '1970-01-01 02:00+02'";
  CHECK(FilteredColumn(element::timestamp(TimeUnit::Nanos, false), {littleEndian(int64_t{0})})(filter) == "0");
  CHECK(FilteredColumn(element::timestamp(TimeUnit::Micros, false), {littleEndian(int64_t{0})})(filter).empty());
}

TEST_CASE("Number literals are compared exactly") {
  const FilteredColumn small(element::physical(Int32), {int32(-2), int32(-1), int32(0), int32(INT32_MAX)});
  CHECK(small("x > -1.5") == "123");
  CHECK(small("x = -0.0 OR x = -10e-1") == "12");
  CHECK(small("x = 0.5").empty());
  CHECK(small("x < 1e30 AND x > -1e30") == "0123");
  const FilteredColumn large(element::integer(64, false), {littleEndian(~1ULL), littleEndian(~0ULL)});
  CHECK(large("x = 18446744073709551615") == "1");
  CHECK(large("x > -1 AND x < 18446744073709551616") == "01");
  const FilteredColumn decimal(element::decimal(ByteArray, 0, 38, 2), {"\xfb", "\x05", std::string(15, '\1')});
  CHECK(decimal("x = -0.050") == "0");
  CHECK(decimal("x >= 0.051") == "2");
}

TEST_CASE("NaN equals itself and is above every number") {
  const FilteredColumn matches(element::physical(Float), {littleEndian(0.1F), littleEndian(-0.0F),
                                                          littleEndian<float>(INFINITY), littleEndian<float>(NAN)});
  CHECK(matches("x = 0.1") == "0");
  CHECK(matches("x = 0") == "1");
  CHECK(matches("x = 'NaN'") == "3");
  CHECK(matches("x > Infinity") == "3");
}

TEST_CASE("Time literals mean UTC unless they give an offset") {
  constexpr int64_t kMidnight = 1'707'955'200'000;
  const FilteredColumn matches(
      element::timestamp(TimeUnit::Millis, true),
      {littleEndian(kMidnight - 1), littleEndian(kMidnight), littleEndian(kMidnight + 30'600'000)});
  CHECK(matches("x = '2024-02-15'") == "1");
  CHECK(matches("x = '2024-02-15 08:30' AND x = '2024-02-15T08:30:00Z'") == "2");
  CHECK(matches("x = TIMESTAMP '2024-02-14 23:00-01:00'") == "1");
  CHECK(matches("x > '2024-02-14 23:59:59.9991'") == "12");
  CHECK(matches("x < '+290000-12-30'") == "012");
  CHECK(matches.errorOf("x = '2023-02-29'").message.contains("expected a date or time"));
}

TEST_CASE("Strings compare bytewise") {
  const FilteredColumn matches(element::string(), {"", "Z", "it's", "é"});
  CHECK(matches("x > 'z'") == "3");
  CHECK(matches("x < 'a'") == "01");
  CHECK(matches("x IN ('', 'it''s')") == "02");
}

TEST_CASE("Every cell's own text finds that cell") {
  for (const char* name : {"types/plain.parquet", "types/dictionary.parquet", "int96/pyarrow.parquet"}) {
    const Session session(fixture(name));
    const ColumnNames names(session.table());
    for (const int column : session.allColumns()) {
      for (int64_t row = 0; const std::string& cell : session.column(column)) {
        const std::string filter =
            spellCondition(names, TableField::of(names.table(), column), cell == kNull ? "null" : "=", cell);
        CAPTURE(name, filter);
        CHECK(std::ranges::contains(session.filter(filter), row++));
      }
    }
  }
}

TEST_CASE("An error marks its place, in UTF-16 units") {
  const FilteredColumn column = zeroToThreeAndNull();
  const std::tuple<Bytes, Range, Bytes> cases[] = {{"y = 1", {0, 1}, "no column y"},
                                                   {"x.y = 1", {0, 3}, "not a struct"},
                                                   {"x =", {3, 3}, "found the end"},
                                                   {"x = one", {4, 7}, "single quotes"},
                                                   {"x = 'one'", {4, 9}, "expected a number"},
                                                   {"x = 12abc", {4, 9}, "Expected a number"},
                                                   {"x = 'open", {4, 9}, "never closed"},
                                                   {"(x = 1", {6, 6}, "AND, OR or )"},
                                                   {"x = 1 x", {6, 7}, "AND or OR"},
                                                   {"x IN (1 2)", {8, 9}, "a comma"},
                                                   {"x BETWEEN 1 OR 2", {12, 14}, "Expected AND"},
                                                   {"sqtr(x) = 1", {0, 4}, "Did you mean sqrt?"},
                                                   {"sum(x) > 1", {0, 6}, "aggregate"},
                                                   {"x LIKE 'é😀' ? 2", {13, 14}, "found ?"}};
  for (const auto& [filter, place, words] : cases) {
    const Finding error = column.errorOf(filter);
    CAPTURE(filter, error.message, error.start.value_or(-1), error.end.value_or(-1));
    CHECK(error.message.contains(words));
    CHECK((error.start == place.start && error.end == place.end));
  }
}

TEST_CASE("A filter's depth and length are limited") {
  const FilteredColumn column = zeroToThreeAndNull();
  const auto nested = [](size_t depth) { return std::string(depth, '(') + "x = 1" + std::string(depth, ')'); };
  CHECK(column(nested(limits::kFilterDepth)) == "1");
  CHECK(column.errorOf(nested(limits::kFilterDepth + 1)).message.contains("limit"));
  CHECK(column.errorOf(std::string(limits::kFilterBytes + 1, ' ')).message.contains("limit"));
}

TEST_CASE("Pruning changes no result") {
  const Session session(fixture("trips/indexed.parquet"));
  const Rows rows = session.rows();
  const ColumnNames names(session.table());
  Random random;
  const auto condition = [&] {
    const auto column = static_cast<int>(random.below(rows[0].size()));
    const std::string& cell = rows[random.below(rows.size())][column];
    const std::string is = cell == kNull ? "null" : random.text(1, {"=", "=", "!=", "<", "<=", ">", ">="});
    return random.text(1, {"", "", "NOT "}) + spellCondition(names, TableField::of(names.table(), column), is, cell);
  };
  for (int round = 0; round < 150; ++round) {
    std::string filter = condition();
    while (random.below(2) == 0) (filter += random.text(1, {" AND ", " OR "})) += condition();
    CAPTURE(filter);
    REQUIRE(session.filter(filter, true) == session.filter(filter, false));
  }
}

}  // namespace
}  // namespace floorplan::test
