#include "support/samples.h"

namespace floorplan::test {
namespace {

std::string primitive(int id, const std::string& payload = "") { return static_cast<char>(id << 2) + payload; }

std::string wkb(uint32_t type, const std::string& body) { return '\1' + littleEndian(type) + body; }

std::string coordinates(std::initializer_list<double> numbers) {
  std::string bytes;
  for (const double number : numbers) bytes += littleEndian(number);
  return bytes;
}

}  // namespace

std::string variantMetadata() { return fromHex("01 03 00 01 02 04") + "bac\""; }

std::vector<Spelled> variantSamples() {
  const std::string ticks = littleEndian<int64_t>(1'500'000);
  return {
      {primitive(0), "null"},
      {primitive(1), "true"},
      {primitive(2), "false"},
      {primitive(3, "\x80"), "-128"},
      {primitive(4, littleEndian<int16_t>(-300)), "-300"},
      {primitive(5, int32(INT32_MIN)), "-2147483648"},
      {primitive(6, littleEndian(INT64_MAX)), "9223372036854775807"},
      {primitive(7, littleEndian(0.1)), "0.1"},
      {primitive(7, littleEndian(std::numeric_limits<double>::quiet_NaN())), R"("NaN")"},
      {primitive(8, '\3' + int32(-50)), "-0.050"},
      {primitive(9, '\2' + ticks), "15000.00"},
      {primitive(10, '\0' + fromHex("0000000000000000 0100000000000000")), "18446744073709551616"},
      {primitive(11, int32(-1)), R"("1969-12-31")"},
      {primitive(12, ticks), R"("1970-01-01 00:00:01.5Z")"},
      {primitive(13, ticks), R"("1970-01-01 00:00:01.5")"},
      {primitive(14, littleEndian(0.1F)), "0.1"},
      {primitive(15, withLength("\x89P")), R"("\\x8950")"},
      {primitive(16, withLength("a\n\"é")), R"("a\n\"é")"},
      {primitive(17, ticks), R"("00:00:01.5")"},
      {primitive(18, ticks), R"("1970-01-01 00:00:00.0015Z")"},
      {primitive(19, ticks), R"("1970-01-01 00:00:00.0015")"},
      {primitive(20, fromHex("f24f9b6481fa49d1b74e8c09a6e31c56")), R"("f24f9b64-81fa-49d1-b74e-8c09a6e31c56")"},
      {"\x09hi", R"("hi")"},
      {fromHex("02 00 00"), "{}"},
      {fromHex("03 00 00"), "[]"},
      {fromHex("02 03 00 02 01 02 01 00 04 00 04 0c 07"), R"({"a":null,"b":7,"c\"":true})"},
      {fromHex("56 01000000 0100 0000 0300 030000"), R"({"a":[]})"},
      {fromHex("1f 02000000 00000000 01000000 04000000 08 020000"), "[false,{}]"},
  };
}

std::vector<Spelled> wkbSamples() {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::string point = wkb(1, coordinates({30, 10}));
  const std::string line = int32(2) + coordinates({30, 10, 10.5, 30});
  return {
      {point, "POINT (30 10)"},
      {fromHex("00 00000001 403e000000000000 4024000000000000"), "POINT (30 10)"},
      {wkb(1001, coordinates({30, 10, 40})), "POINT Z (30 10 40)"},
      {wkb(2001, coordinates({30, 10, -0.25})), "POINT M (30 10 -0.25)"},
      {wkb(3001, coordinates({1, 2, 3, 1e20})), "POINT ZM (1 2 3 1e+20)"},
      {wkb(1, coordinates({nan, nan})), "POINT EMPTY"},
      {wkb(2, line), "LINESTRING (30 10, 10.5 30)"},
      {wkb(3, int32(0)), "POLYGON EMPTY"},
      {wkb(3, int32(2) + line + line), "POLYGON ((30 10, 10.5 30), (30 10, 10.5 30))"},
      {wkb(4, int32(1) + point), "MULTIPOINT ((30 10))"},
      {wkb(5, int32(1) + wkb(2, line)), "MULTILINESTRING ((30 10, 10.5 30))"},
      {wkb(6, int32(1) + wkb(3, int32(1) + line)), "MULTIPOLYGON (((30 10, 10.5 30)))"},
      {wkb(7, int32(2) + point + wkb(7, int32(0))), "GEOMETRYCOLLECTION (POINT (30 10), GEOMETRYCOLLECTION EMPTY)"},
  };
}

}  // namespace floorplan::test
