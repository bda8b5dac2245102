#include "encoding/delta.h"
#include "encoding/plain.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

Strings stringsOf(const Values& values) {
  Strings strings;
  for (size_t i = 0; i < values.count; ++i) strings.emplace_back(values[i]);
  return strings;
}

/// Of one width, or of many for 0. Neighbours often share a prefix.
Strings randomValues(Random& random, size_t count, uint32_t width) {
  Strings values(count);
  for (std::string& value : values)
    value = random.text(width > 0 ? width : random.below(9), {"a", "a", "\xff", std::string(1, '\0')});
  return values;
}

void checkDeltas(Random& random, int bits, int width, size_t count, DeltaLayout layout) {
  CAPTURE(bits, width, count, layout.blockSize, layout.miniblocks);
  Numbers numbers = random.numbers(count, width);
  const uint64_t leastDelta = random.bits(64);
  Strings expected;
  for (uint64_t sum = random.bits(64); uint64_t& number : numbers) {
    number = sum += number + leastDelta;
    expected.push_back(littleEndian(number).substr(0, bits / 8));
  }
  const Exact encoded(deltaIntegers(numbers, bits, layout));
  REQUIRE(stringsOf(decodeDeltaIntegers(encoded.view(), bits / 8, count)) == expected);
}

TEST_CASE("DELTA_BINARY_PACKED decodes at every width and length") {
  Random random;
  const int bits = GENERATE(32, 64);
  for (int width = 0; width <= bits; ++width) {
    for (const size_t count : {1, 2, 33, 34, 129, 130}) checkDeltas(random, bits, width, count, {});
    checkDeltas(random, bits, width, 700, {2048, 4});
  }
  for (size_t count = 0; count <= 260; ++count)
    checkDeltas(random, bits, static_cast<int>(random.below(bits + 1)), count, {.unusedWidth = '\xff'});
}

TEST_CASE("DELTA_BINARY_PACKED decodes the specification's example") {
  const Values values = decodeDeltaIntegers(fromHex("08 01 08 0e 03 02 c03f"), 4, 8);
  CHECK(stringsOf(values) == Strings{int32(7), int32(5), int32(3), int32(1), int32(2), int32(3), int32(4), int32(5)});
}

TEST_CASE("Byte arrays decode from both DELTA encodings at every length") {
  Random random;
  for (size_t count = 0; count <= 140; ++count) {
    CAPTURE(count);
    const Strings varied = randomValues(random, count, 0);
    REQUIRE(stringsOf(decodeDeltaLengths(Exact(deltaLengths(varied)).view(), count)) == varied);
    REQUIRE(stringsOf(decodeDeltaStrings(Exact(deltaStrings(varied)).view(), 0, count)) == varied);
    const Strings fixed = randomValues(random, count, 5);
    REQUIRE(stringsOf(decodeDeltaStrings(Exact(deltaStrings(fixed)).view(), 5, count)) == fixed);
  }
}

TEST_CASE("DELTA values that contradict themselves are damage") {
  const std::string strings = deltaStrings({"axis", "axle", "babble"});
  for (size_t size = 0; size < strings.size(); ++size)
    CHECK(causeOf([&] { decodeDeltaStrings(Exact(strings.substr(0, size)).view(), 0, 3); }) == "page-damaged");
  CHECK(causeOf([&] { decodeDeltaStrings(strings, 0, 2); }) == "page-damaged");
  CHECK(causeOf([&] { decodeDeltaStrings(strings, 4, 3); }) == "page-damaged");
  const std::string longPrefix = deltaIntegers({0, 3}, 32) + deltaLengths({"ab", "c"});
  CHECK(causeOf([&] { decodeDeltaStrings(longPrefix, 0, 2); }) == "page-damaged");
  CHECK(causeOf([&] { decodeDeltaLengths(deltaIntegers({~0ULL, 2}, 32) + "a", 2); }) == "page-damaged");
}

TEST_CASE("PLAIN and BYTE_STREAM_SPLIT decode at every width and length") {
  Random random;
  for (uint32_t width = 0; width <= 17; ++width) {
    for (size_t count = 0; count <= 40; ++count) {
      CAPTURE(width, count);
      const Strings values = randomValues(random, count, width);
      std::string page = "levels";
      for (const std::string& value : values) page += width == 0 ? withLength(value) : value;
      Bytes leftOver;
      const Values plain = decodePlain(outputOf(page + "rest"), 6, width, count, leftOver);
      REQUIRE(stringsOf(plain) == values);
      REQUIRE(leftOver == "rest");
      if (width > 0)
        REQUIRE(stringsOf(decodeByteStreamSplit(Exact(splitStreams(values)).view(), width, count)) == values);
    }
  }
}

TEST_CASE("PLAIN booleans decode at every length") {
  Random random;
  for (size_t count = 0; count <= 140; ++count) {
    const Numbers bits = random.numbers(count, 1);
    const Values values = decodePlainBooleans(Exact(packBits(bits, 1)).view(), count);
    REQUIRE(Numbers(values.data(), values.data() + values.count) == bits);
  }
}

}  // namespace
}  // namespace floorplan::test
