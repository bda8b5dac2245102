#include "query/key_set.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

/// In order, and with neighbours that have no key between them.
const Strings kKeys{"", fromHex("00"), "a", fromHex("6100"), fromHex("610000"), "ab", "b", "\xff"};

/// A set, and which of `kKeys` it should hold.
struct ModelledSet {
  KeySet set;
  unsigned members = 0;
};

ModelledSet randomSet(Random& random, int depth) {
  const size_t first = random.below(kKeys.size());
  const size_t last = random.below(kKeys.size());
  const size_t form = random.below(depth == 0 ? 2 : 5);
  if (form == 0) return {{kKeys[first], kKeys[last]}, first < last ? (1U << last) - (1U << first) : 0};
  if (form == 1)
    return {KeySet::unionOf({KeyPlace::at(kKeys[first]), KeyPlace::at(kKeys[last])}), 1U << first | 1U << last};
  const ModelledSet a = randomSet(random, depth - 1);
  if (form == 2) return {a.set.complement(), ~a.members};
  const ModelledSet b = randomSet(random, depth - 1);
  return form == 3 ? ModelledSet{a.set.intersect(b.set), a.members & b.members}
                   : ModelledSet{a.set.unite(b.set), a.members | b.members};
}

TEST_CASE("Key sets behave as sets, and overlap every range that holds a member") {
  Random random;
  for (int round = 0; round < 1000; ++round) {
    const auto [set, members] = randomSet(random, 3);
    for (size_t i = 0; i < kKeys.size(); ++i) {
      CAPTURE(round, i);
      const bool isMember = (members >> i & 1) != 0;
      REQUIRE(set.contains(kKeys[i]) == isMember);
      if (isMember) REQUIRE(set.overlaps(kKeys[random.below(i + 1)], kKeys[i + random.below(kKeys.size() - i)]));
    }
  }
}

TEST_CASE("A key set rules out ranges, minding a maximum that is cut short") {
  const KeySet set = KeySet::unionOf({KeyPlace::at("mango")});
  CHECK_FALSE(set.overlaps("a", "lime"));
  CHECK_FALSE(set.overlaps("melon", "z"));
  CHECK(set.overlaps("a", "man"));
  CHECK(set.points() == std::vector<Bytes>{"mango"});
  CHECK_FALSE(set.complement().points());
}

}  // namespace
}  // namespace floorplan::test
