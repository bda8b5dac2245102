#include "encoding/bit_packing.h"
#include "encoding/hybrid.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

/// Past two whole vectors at every width, so that each kernel meets every tail.
constexpr size_t kLongestPacked = 70;

template <class T>
void checkUnpacking() {
  Random random;
  for (int width = 0; width <= std::numeric_limits<T>::digits; ++width) {
    for (size_t count = 0; count <= kLongestPacked; ++count) {
      CAPTURE(width, count);
      const Numbers values = random.numbers(count, width);
      std::vector<T> out((count + 7) / 8 * 8);
      unpackBits(Exact(packBits(values, width)).view(), width, count, out.data());
      REQUIRE(Numbers(out.data(), out.data() + count) == values);
    }
  }
}

TEST_CASE("Bits unpack at every width and length") {
  checkUnpacking<uint8_t>();
  checkUnpacking<uint32_t>();
  checkUnpacking<uint64_t>();
}

TEST_CASE("The reference encoder packs the specification's examples") {
  const Numbers values{0, 1, 2, 3, 4, 5, 6, 7};
  CHECK(packBits(values, 3) == fromHex("88 c6 fa"));
  CHECK(packBits(values, 3, BitOrder::MostFirst) == fromHex("05 39 77"));
}

TEST_CASE("BIT_PACKED levels unpack at every width and length") {
  Random random;
  for (int width = 1; width <= 8; ++width) {
    for (size_t count = 0; count <= kLongestPacked; ++count) {
      CAPTURE(width, count);
      const Numbers values = random.numbers(count, width);
      Buffer<uint8_t> out(count);
      unpackLegacyLevels(Exact(packBits(values, width, BitOrder::MostFirst)).view(), width, count, out.data());
      REQUIRE(Numbers(out.begin(), out.end()) == values);
    }
  }
}

/// Runs of both kinds that hold `count` values, which it adds to `values`.
std::string randomRuns(Random& random, int width, size_t count, Numbers& values) {
  std::string encoded;
  while (values.size() < count) {
    const bool isPacked = random.below(2) == 0;
    const size_t length = std::min(count - values.size(), isPacked ? 8 * (1 + random.below(4)) : 1 + random.below(40));
    const Numbers run = isPacked ? random.numbers(length, width) : Numbers(length, random.bits(width));
    encoded += isPacked ? packedRun(run, width) : repeatedRun(run[0], width, length);
    values.insert(values.end(), run.begin(), run.end());
  }
  return encoded;
}

template <class T>
void checkHybrid() {
  Random random;
  for (int width = 0; width <= std::numeric_limits<T>::digits; ++width) {
    for (size_t count = 0; count <= 2 * kLongestPacked; ++count) {
      CAPTURE(width, count);
      Numbers values;
      Buffer<T> decoded;
      REQUIRE(decodeHybrid(Exact(randomRuns(random, width, count, values)).view(), width, count, decoded, "values"));
      REQUIRE(Numbers(decoded.begin(), decoded.end()) == values);

      Output written;
      appendHybrid(written, std::span<const T>(decoded), width);
      Buffer<T> again;
      REQUIRE(decodeHybrid(written.view(), width, count, again, "values"));
      REQUIRE(Numbers(again.begin(), again.end()) == values);
    }
  }
}

TEST_CASE("Hybrid runs decode, and are written back, at every width and length") {
  checkHybrid<uint8_t>();
  checkHybrid<uint32_t>();
}

TEST_CASE("Hybrid runs say whether they hold just the count") {
  Buffer<uint32_t> out;
  CHECK_FALSE(decodeHybrid(repeatedRun(5, 3, 10), 3, 9, out, "values"));
  CHECK_FALSE(decodeHybrid(packedRun(Numbers(16, 5), 3), 3, 8, out, "values"));
  CHECK(causeOf([&] { decodeHybrid(repeatedRun(5, 3, 10), 3, 11, out, "values"); }) == "page-damaged");
}

TEST_CASE("A last packed group may leave out its padding, but no value") {
  const std::string run = packedRun({1, 2, 3}, 8);
  Buffer<uint32_t> out;
  decodeHybrid(Exact(run.substr(0, 4)).view(), 8, 3, out, "values");
  CHECK(Numbers(out.begin(), out.end()) == Numbers{1, 2, 3});
  CHECK(causeOf([&] { decodeHybrid(run.substr(0, 3), 8, 3, out, "values"); }) == "page-damaged");
}

}  // namespace
}  // namespace floorplan::test
