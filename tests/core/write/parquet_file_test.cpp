#include "support/testing.h"

namespace floorplan::test {
namespace {

TEST_CASE("An exported file has the same types and cells, and passes the check") {
  for (const char* name : {"types/plain.parquet", "int96/pyarrow.parquet", "nested/pyarrow.parquet",
                           "trips/snappy.parquet", "markup/pyarrow.parquet", "empty/pyarrow.parquet"}) {
    CAPTURE(name);
    const Session source(fixture(name));
    const Session copy(source.exportParquet(source.allRows(), source.allColumns()));
    for (const int column : source.allColumns())
      CHECK(copy.table().column(column).typeName() == source.table().column(column).typeName());
    REQUIRE(copy.rows() == expectedRows(name));
    const Diagnosis diagnosis = copy.check();
    CHECK(diagnosis.verdict == "ok");
    CHECK(causesOf(diagnosis.findings) == causesOf(source.check().findings));
  }
}

TEST_CASE("A repair holds just the complete rows") {
  for (const SampleLayout& layout : sampleLayouts()) {
    SampleFile sample = sampleFile(layout);
    // One flipped bit would be mended.
    sample.bytes[sample.dataEnd - 1] ^= 0x55;
    const Session repaired(Session(sample.bytes, {.salvage = true}).repair());
    // The last page has three rows. Unless V2 or an index says otherwise, it may also end the row before them.
    const int dropped = layout.isNested && !layout.style.isV2 && !layout.hasIndex ? 4 : 3;
    CHECK(repaired.rows() == part(sample.rows, {0, std::ssize(sample.rows) - dropped}));
    CHECK_THAT(causesOf(repaired.check().findings), Catch::Matchers::IsEmpty());
  }
}

}  // namespace
}  // namespace floorplan::test
