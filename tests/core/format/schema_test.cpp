#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum Repetition;

/// A file's one column, as its type and then its cells.
Cells typeAndCells(const Node& column, const std::vector<Entries>& leaves) {
  const Session session(FileBuilder({column}).addEntries(leaves).finish());
  Cells cells = session.column(0);
  cells.insert(cells.begin(), session.table().column(0).typeName());
  return cells;
}

Node annotatedList(const Node& repeated) { return groupNode(Optional, "x", {repeated}, ConvertedType::List); }

/// Two entries, then none, then null.
const Entries kTwoNoneNull{{0, 2, int32(1)}, {1, 2, int32(2)}, {0, 1}, {0, 0}};

TEST_CASE("Lists follow the specification's rules for older spellings") {
  const Node a = leafNode(Required, "a");
  const Cells numbers{"list<int32>", "[1,2]", "[]", kNull};
  const Cells structs{"list<struct<a: int32>>", R"([{"a":1},{"a":2}])", "[]", kNull};
  SECTION("a repeated value is the element") {
    CHECK(typeAndCells(annotatedList(leafNode(Repeated, "element")), {kTwoNoneNull}) == numbers);
  }
  SECTION("a repeated group of several fields is the element") {
    const Node pair = groupNode(Repeated, "element", {a, leafNode(Required, "b")});
    CHECK(typeAndCells(annotatedList(pair), {kTwoNoneNull, kTwoNoneNull}) ==
          Cells{"list<struct<a: int32, b: int32>>", R"([{"a":1,"b":1},{"a":2,"b":2}])", "[]", kNull});
  }
  SECTION("a repeated group of one repeated field is the element") {
    const Node inner = groupNode(Repeated, "inner", {leafNode(Repeated, "array")}, ConvertedType::List);
    CHECK(typeAndCells(annotatedList(inner), {{{0, 3, int32(1)}, {2, 3, int32(2)}, {1, 2}, {0, 1}}}) ==
          Cells{"list<list<int32>>", "[[1,2],[]]", "[]"});
  }
  SECTION("a repeated group named array, or after the list, is the element") {
    for (const char* name : {"array", "x_tuple"})
      CHECK(typeAndCells(annotatedList(groupNode(Repeated, name, {a})), {kTwoNoneNull}) == structs);
  }
  SECTION("any other repeated group holds the element") {
    for (const char* name : {"list", "bag", "y_tuple"})
      CHECK(typeAndCells(annotatedList(groupNode(Repeated, name, {a})), {kTwoNoneNull}) == numbers);
  }
}

TEST_CASE("A bare repeated field is a list that is never null") {
  const Entries entries{{0, 1, int32(1)}, {1, 1, int32(2)}, {0, 0}};
  CHECK(typeAndCells(leafNode(Repeated, "x"), {entries}) == Cells{"list<int32>", "[1,2]", "[]"});
  CHECK(typeAndCells(groupNode(Repeated, "x", {leafNode(Required, "a")}), {entries}) ==
        Cells{"list<struct<a: int32>>", R"([{"a":1},{"a":2}])", "[]"});
}

TEST_CASE("Maps follow the specification's rules for older spellings") {
  const auto map = [](const std::vector<Node>& fields, ConvertedType outer = ConvertedType::Map,
                      std::optional<ConvertedType> inner = {}) {
    return groupNode(Optional, "x", {groupNode(Repeated, "pairs", fields, inner)}, outer);
  };
  const Node key = leafNode(Required, "k");
  const Node value = leafNode(Optional, "v");
  const Entries values{{0, 3, int32(10)}, {1, 2}, {0, 1}, {0, 0}};
  const Cells expected{"map<int32, int32>", R"({"1":10,"2":null})", "{}", kNull};
  CHECK(typeAndCells(map({key, value}), {kTwoNoneNull, values}) == expected);
  CHECK(typeAndCells(map({key, value}, ConvertedType::MapKeyValue), {kTwoNoneNull, values}) == expected);
  CHECK(typeAndCells(map({key, value}, ConvertedType::Map, ConvertedType::MapKeyValue), {kTwoNoneNull, values}) ==
        expected);
  CHECK(typeAndCells(map({key}), {kTwoNoneNull}) == Cells{"list<int32>", "[1,2]", "[]", kNull});
  const Entries optionalKeys{{0, 3, int32(2)}, {1, 3, int32(1)}, {0, 1}, {0, 0}};
  CHECK(typeAndCells(map({leafNode(Optional, "k"), value}), {optionalKeys, values})[1] == R"({"2":10,"1":null})");
}

TEST_CASE("A null struct differs from a struct of nulls") {
  const Node column = groupNode(Optional, "x", {leafNode(Optional, "a"), leafNode(Optional, "b")});
  const Entries entries{{0, 0}, {0, 1}};
  CHECK(typeAndCells(column, {entries, entries}) ==
        Cells{"struct<a: int32, b: int32>", kNull, R"({"a":null,"b":null})"});
}

TEST_CASE("Leaves that disagree about a row's shape lose that row alone") {
  const Node column = groupNode(Repeated, "x", {leafNode(Required, "a"), leafNode(Required, "b")});
  const Entry one{0, 1, int32(1)};
  const std::string file = FileBuilder({column}).addEntries({{one, {1, 1, int32(2)}, one}, {one, one}}).finish();
  CHECK(causeOf([&] { Session(file).rows(); }) == "page-damaged");
  CHECK(Session(file, {.salvage = true}).column(0) == Cells{lost("page-damaged"), R"([{"a":1,"b":1}])"});
}

TEST_CASE("Columns may have repeated, empty and dotted names") {
  FileBuilder file(
      {leafNode(Required, "a"), leafNode(Required, "a"), leafNode(Required, ""), leafNode(Required, "a.b")});
  const Session session(file.addEntries({counting(0, 1), counting(1, 2), counting(2, 3), counting(3, 4)}).finish());
  CHECK(session.rows() == Rows{{"0", "1", "2", "3"}});
  CHECK(session.filter(R"(#2 = 1 AND #3 = 2 AND "a.b" = 3)").size() == 1);
  CHECK(causeOf([&] { session.filter("a = 0"); }) == "bad-query");
}

}  // namespace
}  // namespace floorplan::test
