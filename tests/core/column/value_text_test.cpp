#include "column/value_text.h"
#include "base/text.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum PhysicalType;

template <class T>
std::string textAs(const SchemaElement& type, const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return valueText(resolveType(type), bytesOf(value));
  } else {
    return valueText(resolveType(type), Exact(value).view());
  }
}

TEST_CASE("Integers and booleans are spelled in full") {
  CHECK(textAs(element::physical(Boolean), true) == "true");
  CHECK(textAs(element::physical(Boolean), false) == "false");
  CHECK(textAs(element::physical(Int64), INT64_MIN) == "-9223372036854775808");
  CHECK(textAs(element::integer(8, true), -7) == "-7");
  CHECK(textAs(element::integer(32, false), -1) == "4294967295");
  CHECK(textAs(element::integer(64, false), int64_t{-1}) == "18446744073709551615");
}

TEST_CASE("Floats are laid out as Python's repr") {
  using Limits = std::numeric_limits<double>;
  const std::pair<double, Bytes> doubles[] = {{1, "1.0"},
                                              {-0.0, "-0.0"},
                                              {0.0001, "0.0001"},
                                              {0.00001, "1e-05"},
                                              {1e15, "1000000000000000.0"},
                                              {9999999999999998, "9999999999999998.0"},
                                              {1e16, "1e+16"},
                                              {0.1 + 0.2, "0.30000000000000004"},
                                              {1e23, "1e+23"},
                                              {Limits::denorm_min(), "5e-324"},
                                              {Limits::max(), "1.7976931348623157e+308"},
                                              {-Limits::quiet_NaN(), "NaN"},
                                              {Limits::infinity(), "Infinity"},
                                              {-Limits::infinity(), "-Infinity"}};
  for (const auto& [value, text] : doubles) CHECK(textAs(element::physical(Double), value) == text);
  const std::pair<float, Bytes> floats[] = {
      {0.1F, "0.1"}, {16777216, "16777216.0"}, {1e15F, "1000000000000000.0"}, {3.4028235e38F, "3.4028235e+38"}};
  for (const auto& [value, text] : floats) CHECK(textAs(element::physical(Float), value) == text);
  const std::pair<uint16_t, Bytes> halves[] = {
      {0x3C00, "1.0"},         {0x8000, "-0.0"},      {0x7BFF, "65504.0"}, {0x0001, "5.9604645e-08"},
      {0x2E66, "0.099975586"}, {0xFC00, "-Infinity"}, {0x7C01, "NaN"}};
  for (const auto& [bits, text] : halves)
    CHECK(textAs(annotatedAs({.float16 = Tag{}}, FixedLenByteArray, 2), bits) == text);
}

/// The significant digits of a number's text.
std::string digitsIn(std::string text) {
  text = text.substr(0, text.find('e'));
  std::erase_if(text, [](char c) { return c == '.' || c == '-'; });
  text.erase(text.find_last_not_of('0') + 1);
  return text.erase(0, text.find_first_not_of('0'));
}

template <class T>
void checkShortest(T value) {
  if (!std::isfinite(value)) return;
  const std::string text = textAs(element::physical(sizeof(T) == 4 ? Float : Double), value);
  std::array<char, 32> shortest{};
  std::to_chars(shortest.data(), &shortest.back(), value, std::chars_format::scientific);
  CAPTURE(text);
  REQUIRE(digitsIn(text) == digitsIn(shortest.data()));
  REQUIRE((sizeof(T) == 4 ? std::strtof(text.c_str(), nullptr) : std::strtod(text.c_str(), nullptr)) == value);
}

TEST_CASE("A float has the fewest digits that read back") {
  Random random;
  for (int i = 0; i < 3000; ++i) {
    checkShortest(std::bit_cast<double>(random.bits(64)));
    checkShortest(std::bit_cast<float>(static_cast<uint32_t>(random.bits(32))));
    const double everyday = static_cast<double>(random.bits(1 + (i % 56))) / std::pow(10.0, random.below(9));
    checkShortest(everyday);
    checkShortest(static_cast<float>(-everyday));
  }
}

TEST_CASE("Decimals have every digit of their scale, in any storage") {
  CHECK(textAs(element::decimal(Int32, 0, 9, 3), -50) == "-0.050");
  CHECK(textAs(element::decimal(Int32, 0, 9, 3), 0) == "0.000");
  CHECK(textAs(element::decimal(Int32, 0, 9, 0), 12) == "12");
  CHECK(textAs(element::decimal(Int64, 0, 18, 18), INT64_MIN) == "-9.223372036854775808");
  CHECK(textAs(element::decimal(ByteArray, 0, 40, 25), fromHex("ff")) == "-0.0000000000000000000000001");
  CHECK(textAs(element::decimal(ByteArray, 0, 40, 1), fromHex("0080")) == "12.8");
  CHECK(textAs(element::decimal(FixedLenByteArray, 16, 38, 2), '\x80' + std::string(15, '\0')) ==
        "-1701411834604692317316873037158841057.28");
  CHECK(textAs(element::decimal(FixedLenByteArray, 32, 76, 0), '\x7f' + std::string(31, '\xff')) ==
        "57896044618658097711785492504343953926634992332820282019728792003956564819967");
}

TEST_CASE("A decimal's text does not depend on its storage") {
  Random random;
  for (int i = 0; i < 1000; ++i) {
    const int64_t value = static_cast<int64_t>(random.bits(64)) >> random.below(64);
    const auto scale = static_cast<int>(random.below(25));
    const std::string wide =
        std::string(random.below(30), value < 0 ? '\xff' : '\0') + littleEndian(std::byteswap(value));
    REQUIRE(textAs(element::decimal(ByteArray, 0, 90, scale), wide) ==
            textAs(element::decimal(Int64, 0, 18, scale), value));
  }
}

TEST_CASE("Dates outside years 0 to 9999 have a sign and six digits") {
  const std::pair<int32_t, Bytes> dates[] = {
      {19768, "2024-02-15"},         {-1, "1969-12-31"},           {11016, "2000-02-29"},   {-25508, "1900-03-01"},
      {-719528, "0000-01-01"},       {-719529, "-000001-12-31"},   {2932896, "9999-12-31"}, {2932897, "+010000-01-01"},
      {INT32_MAX, "+5881580-07-11"}, {INT32_MIN, "-5877641-06-23"}};
  for (const auto& [days, text] : dates) CHECK(textAs(element::date(), days) == text);
}

TEST_CASE("Times and timestamps keep their fraction, without trailing zeros") {
  using enum TimeUnit;
  CHECK(textAs(annotatedAs({.time = TimeType{.unit = {.millis = Tag{}}}}, Int32), 30'600'000) == "08:30:00");
  CHECK(textAs(annotatedAs({.time = TimeType{true, {.micros = Tag{}}}}, Int64), int64_t{30'600'123'400}) ==
        "08:30:00.1234");
  CHECK(textAs(element::timestamp(Millis, true), int64_t{-1}) == "1969-12-31 23:59:59.999Z");
  CHECK(textAs(element::timestamp(Millis, false), INT64_MAX) == "+292278994-08-17 07:12:55.807");
  CHECK(textAs(element::timestamp(Micros, false), int64_t{0}) == "1970-01-01 00:00:00");
  CHECK(textAs(element::timestamp(Nanos, false), INT64_MIN) == "1677-09-21 00:12:43.145224192");
  CHECK(textAs(element::timestamp(Nanos, true), INT64_MAX) == "2262-04-11 23:47:16.854775807Z");
}

TEST_CASE("INT96 covers every year, to the nanosecond") {
  const auto text = [](int32_t julianDay, int64_t nanos) {
    return textAs(element::physical(Int96), littleEndian(nanos) + int32(julianDay));
  };
  CHECK(text(1'721'426, 1) == "0001-01-01 00:00:00.000000001");
  CHECK(text(5'373'484, 86'399'999'999'999) == "9999-12-31 23:59:59.999999999");
  CHECK(text(2'440'588, -1) == "1969-12-31 23:59:59.999999999");
}

TEST_CASE("Strings escape each byte that is not UTF-8") {
  const std::pair<Bytes, Bytes> strings[] = {{"é\x01😀", "é\x01😀"},
                                             {"caf\xe9", R"(caf\xe9)"},
                                             {"\xc0\xaf", R"(\xc0\xaf)"},
                                             {"\xed\xa0\x80", R"(\xed\xa0\x80)"},
                                             {"\xf4\x90\x80\x80", R"(\xf4\x90\x80\x80)"},
                                             {"sixteen ASCII ch\xe2\x82", R"(sixteen ASCII ch\xe2\x82)"}};
  for (const auto& [stored, text] : strings) CHECK(textAs(element::string(), stored) == text);
}

TEST_CASE("Binary is text only where that is readable and unambiguous") {
  const std::pair<Bytes, Bytes> values[] = {{"", ""},
                                            {"é\t\n\r", "é\t\n\r"},
                                            {"\x89PNG", R"(\x89504e47)"},
                                            {"a\x7f", R"(\x617f)"},
                                            {"\x1b", R"(\x1b)"},
                                            {R"(\x)", R"(\x5c78)"},
                                            {R"(a\x)", R"(a\x)"}};
  for (const auto& [stored, text] : values) CHECK(textAs(element::physical(ByteArray), stored) == text);
}

TEST_CASE("UUIDs and intervals have one spelling") {
  CHECK(textAs(element::uuid(), fromHex("f24f9b6481fa49d1b74e8c09a6e31c56")) == "f24f9b64-81fa-49d1-b74e-8c09a6e31c56");
  const SchemaElement interval{.type = FixedLenByteArray, .typeLength = 12, .convertedType = ConvertedType::Interval};
  CHECK(textAs(interval, int32(14) + int32(3) + int32(4500)) == "P14M3DT4.5S");
  CHECK(textAs(interval, std::string(12, '\0')) == "P0M0DT0S");
  CHECK(textAs(interval, std::string(12, '\xff')) == "P4294967295M4294967295DT4294967.295S");
}

TEST_CASE("An annotation that is unknown, or does not fit, leaves the physical value") {
  CHECK(textAs(annotatedAs({}, Int32), 7) == "7");
  CHECK(textAs(annotatedAs({.date = Tag{}}, Double), 7.0) == "7.0");
  CHECK(textAs(annotatedAs({.uuid = Tag{}}, FixedLenByteArray, 2), fromHex("0001")) == R"(\x0001)");
}

TEST_CASE("JSON strings are escaped as JSON.stringify does") {
  Output out;
  appendJsonString(out, "\"\\/\b\f\n\r\t\x01\x7f\u2028\xe9");
  CHECK(out.view() == R"("\"\\/\b\f\n\r\t\u0001)"
                      "\x7f\u2028"
                      R"(\\xe9")");
}

}  // namespace
}  // namespace floorplan::test
