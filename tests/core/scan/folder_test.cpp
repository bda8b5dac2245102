#include "table/folder.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum PhysicalType;

Strings dataFilesOf(const Strings& paths) {
  Strings chosen;
  for (const int index : chooseDataFiles(paths)) chosen.push_back(paths[index]);
  return chosen;
}

TEST_CASE("A folder's files come in natural order") {
  const Strings ordered{
      "a/part-2", "a/part-010", "a/part-11",   "a/part-99999999999999999999", "a/part-100000000000000000000",
      "a-b/1",    "a2/1",       "a10/1.snappy"};
  CHECK(dataFilesOf({ordered.rbegin(), ordered.rend()}) == ordered);
}

TEST_CASE("Hidden files are left out, and table formats refused") {
  CHECK(dataFilesOf({"_SUCCESS", ".a.crc", "_temporary/0/a", "b/.c/d", "a_"}) == Strings{"a_"});
  for (const char* marker : {"_delta_log/0.json", ".hoodie/hoodie.properties", "metadata/v1.metadata.json"})
    CHECK(causeOf([&] { dataFilesOf({"a.parquet", marker}); }) == "table-format");
}

TEST_CASE("Partitions keep their spelling and compare as numbers") {
  const std::string file = columnFile(element::string(), {"v"});
  const Session session(std::vector<NamedFile>{
      {"m=10/c=S%C3%A3o%20P/f", file}, {"m=02/c=100%/f", file}, {"m=__HIVE_DEFAULT_PARTITION__/f", file}});
  CHECK(session.rows() == Rows{{"v", "02", "100%"}, {"v", "10", "São P"}, {"v", kNull, kNull}});
  CHECK(session.filter("m < 3") == std::vector<int64_t>{0});
}

struct Typed {
  SchemaElement type;
  std::string value;
};

/// The joined column's type, and its two cells.
Cells joined(const Typed& a, const Typed& b) {
  const Session session(
      std::vector<NamedFile>{{"a", columnFile(a.type, {a.value})}, {"b", columnFile(b.type, {b.value})}});
  Cells cells = session.column(0);
  cells.insert(cells.begin(), session.table().column(0).typeName());
  if (cells[0] == "string") CHECK(causesOf(session.findings()) == Strings{"schema-drift"});
  return cells;
}

TEST_CASE("Types widen where that is exact, and are text where it is not") {
  const std::string ones(8, '\xff');
  const Typed int8{element::integer(8, true), int32(-1)};
  const Typed uint32{element::integer(32, false), int32(-1)};
  const Typed int64{element::physical(Int64), ones};
  const Typed uint64{element::integer(64, false), ones};
  const Typed single{element::physical(Float), littleEndian(0.1F)};
  const Typed cents{element::decimal(Int32, 0, 9, 2), int32(-5)};
  const Typed millis{element::timestamp(TimeUnit::Millis, true), ones};
  CHECK(joined(int8, int64) == Cells{"int64", "-1", "-1"});
  CHECK(joined(int8, uint32) == Cells{"int64", "-1", "4294967295"});
  CHECK(joined(int64, uint64) == Cells{"decimal(20, 0)", "-1", "18446744073709551615"});
  CHECK(joined(uint32, single) == Cells{"double", "4294967295.0", "0.10000000149011612"});
  CHECK(joined(int64, single) == Cells{"string", "-1", "0.1"});
  CHECK(joined(cents, {element::decimal(ByteArray, 0, 5, 4), "\xff"}) == Cells{"decimal(11, 4)", "-0.0500", "-0.0001"});
  CHECK(joined(cents, single) == Cells{"string", "-0.05", "0.1"});
  CHECK(joined(millis, {element::timestamp(TimeUnit::Micros, true), ones}) ==
        Cells{"timestamp[us, UTC]", "1969-12-31 23:59:59.999Z", "1969-12-31 23:59:59.999999Z"});
  CHECK(joined(millis, {element::timestamp(TimeUnit::Millis, false), ones}) ==
        Cells{"string", "1969-12-31 23:59:59.999Z", "1969-12-31 23:59:59.999"});
}

TEST_CASE("A time that its wider type cannot hold makes the column text") {
  const Typed year9999{element::timestamp(TimeUnit::Millis, true), littleEndian<int64_t>(253'402'300'799'000)};
  const Typed nanos{element::timestamp(TimeUnit::Nanos, true), std::string(8, '\0')};
  CHECK(joined(year9999, nanos) == Cells{"string", "9999-12-31 23:59:59Z", "1970-01-01 00:00:00Z"});
}

TEST_CASE("Columns join by name, and are null where a file lacks them") {
  const auto file = [](const char* first, const char* second) {
    return FileBuilder({leafNode(Repetition::Required, first), leafNode(Repetition::Required, second)})
        .addEntries({counting(1, 2), counting(2, 3)})
        .finish();
  };
  const Session session(std::vector<NamedFile>{{"1", file("a", "b")}, {"2", file("c", "a")}});
  CHECK(session.rows() == Rows{{"1", "2", kNull}, {"2", kNull, "1"}});
}

}  // namespace
}  // namespace floorplan::test
