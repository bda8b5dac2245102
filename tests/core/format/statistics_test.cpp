#include "format/statistics.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

struct Provenance {
  Bytes writer = "parquet-cpp-arrow version 15.0.0";
  ColumnOrder order{.typeOrder = Tag{}};
};

bool isBelieved(const SchemaElement& type, const Statistics& statistics, Provenance provenance = {}) {
  FileBuilder file({leafNode(Repetition::Optional, "x", type)});
  file.addEntries({{{0, 0}}});
  file.footer().writer = provenance.writer;
  file.footer().columnOrders = {provenance.order};
  const Session session(file.finish());
  const Bounds bounds = boundsOf(session.table().parts()[0].file->chunk(0, 0), statistics);
  REQUIRE(bounds.doubt.empty() == (bounds.min && bounds.max));
  return bounds.doubt.empty();
}

Statistics modern(Bytes min, Bytes max) { return {.maxValue = max, .minValue = min}; }
Statistics legacy(Bytes min, Bytes max) { return {.max = max, .min = min}; }

TEST_CASE("Legacy statistics are believed only where signed order is right") {
  CHECK(isBelieved(element::integer(32, true), legacy(int32(-1), int32(1))));
  CHECK_FALSE(isBelieved(element::integer(32, false), legacy(int32(-1), int32(1))));
  CHECK(isBelieved(element::integer(32, false), modern(int32(1), int32(-1))));
  CHECK_FALSE(isBelieved(element::decimal(PhysicalType::FixedLenByteArray, 2, 4, 0), legacy("ab", "cd")));
  CHECK_FALSE(isBelieved(element::string(), legacy("a", "z")));
  CHECK(isBelieved(element::string(), legacy("a", "a")));
  CHECK_FALSE(isBelieved(element::string(), legacy("a", "a"), {.writer = "parquet-mr version 1.6.0 (build abc)"}));
  CHECK(isBelieved(element::string(), legacy("a", "a"), {.writer = "parquet-mr version 1.10.0 (build abc)"}));
}

TEST_CASE("Statistics need an order that is defined and known") {
  const std::string twelve(12, '\1');
  const SchemaElement int96 = element::physical(PhysicalType::Int96);
  CHECK_FALSE(isBelieved(int96, modern(twelve, twelve)));
  CHECK(isBelieved(int96, modern(twelve, twelve), {.order = {.int96TimestampOrder = Tag{}}}));
  CHECK_FALSE(isBelieved(annotatedAs({.geometry = SpatialType{}}, PhysicalType::ByteArray), modern("a", "b")));
  CHECK_FALSE(isBelieved(element::string(), modern("a", "b"), {.order = {}}));
  CHECK_FALSE(isBelieved(element::string(), modern("a", "b"), {.order = {.ieee754TotalOrder = Tag{}}}));
}

TEST_CASE("Bounds must be values, unless they are shortened bytes") {
  const SchemaElement real = element::physical(PhysicalType::Float);
  CHECK(isBelieved(real, modern(bytesOf(1.0F), bytesOf(2.0F))));
  CHECK_FALSE(isBelieved(real, modern(bytesOf(1.0F), bytesOf(float{NAN}))));
  CHECK_FALSE(isBelieved(real, modern(bytesOf(1.0), bytesOf(2.0))));
  CHECK(isBelieved(element::physical(PhysicalType::FixedLenByteArray, 8), modern("a", "b")));
}

std::string fileWithStatistics(const SchemaElement& type, const Strings& values, const Statistics& statistics) {
  FileBuilder file({leafNode(Repetition::Required, "x", type)});
  Entries entries;
  for (const std::string& value : values) entries.push_back({.value = value});
  file.addEntries({entries}).footer().groups[0].chunks[0].metaData->statistics = statistics;
  return file.finish();
}

TEST_CASE("Pruning keeps the NaNs and long strings that bounds leave out") {
  const std::string one = littleEndian(1.0F);
  const Session floats(
      fileWithStatistics(element::physical(PhysicalType::Float), {one, littleEndian<float>(NAN)}, modern(one, one)));
  for (const char* filter : {"x > 5", "x != 1", "x = NaN", "NOT x <= 1"})
    CHECK(floats.filter(filter) == std::vector<int64_t>{1});
  const Session strings(fileWithStatistics(element::string(), {"abc", "abz"}, modern("ab", "ab")));
  CHECK(strings.filter("x = 'abz'") == std::vector<int64_t>{1});
}

TEST_CASE("Wrong statistics skip rows until pruning is off, and the check warns of them") {
  const Session session(
      fileWithStatistics(element::integer(32, true), {int32(1), int32(9)}, modern(int32(1), int32(2))));
  CHECK(session.filter("x = 9").empty());
  CHECK(session.filter("x = 9", false) == std::vector<int64_t>{1});
  const Diagnosis diagnosis = session.check();
  CHECK(diagnosis.verdict == "ok");
  CHECK(causesOf(diagnosis.findings) == Strings{"wrong-statistics"});
}

}  // namespace
}  // namespace floorplan::test
