#include "column/wkt.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

/// What is written after text that must stay.
std::string wktAfterMark(Bytes wkb) {
  Output out = outputOf(">");
  const bool isGeometry = appendWkt(out, Exact(wkb).view());
  REQUIRE(isGeometry == (out.size() > 1));
  return std::string(out.view());
}

TEST_CASE("Each geometry is spelled as WKT") {
  for (const Spelled& sample : wkbSamples()) CHECK(wktAfterMark(sample.bytes) == ">" + sample.text);
}

TEST_CASE("Bytes that are not just one geometry write nothing") {
  for (const Spelled& sample : wkbSamples()) {
    CHECK(wktAfterMark(sample.bytes + '\0') == ">");
    for (size_t size = 0; size < sample.bytes.size(); ++size) CHECK(wktAfterMark(sample.bytes.substr(0, size)) == ">");
  }
  CHECK(wktAfterMark(fromHex("01 02000000 ffffffff")) == ">");
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "\1" + int32(7) + int32(1);
  CHECK(wktAfterMark(deep) == ">");
}

TEST_CASE("A geometry column shows what is not WKB as binary") {
  const SchemaElement type = annotatedAs({.geography = SpatialType{}}, PhysicalType::ByteArray);
  const Session session(columnFile(type, {wkbSamples()[0].bytes, fromHex("0109")}));
  CHECK(session.column(0) == Cells{"POINT (30 10)", R"(\x0109)"});
}

}  // namespace
}  // namespace floorplan::test
