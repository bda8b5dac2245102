#include "query/pattern.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

using Characters = std::span<const std::string>;

bool isLike(Characters text, Characters pattern) {
  if (pattern.empty()) return text.empty();
  if (pattern[0] == "%") return isLike(text, pattern.subspan(1)) || (!text.empty() && isLike(text.subspan(1), pattern));
  return !text.empty() && (pattern[0] == "_" || pattern[0] == text[0]) && isLike(text.subspan(1), pattern.subspan(1));
}

std::string randomCharacters(Random& random, const Strings& alphabet, Strings& characters) {
  characters.resize(random.below(6));
  std::string whole;
  for (std::string& character : characters) whole += character = random.text(1, alphabet);
  return whole;
}

TEST_CASE("LIKE agrees with its definition") {
  Random random;
  Strings textCharacters;
  Strings patternCharacters;
  for (int round = 0; round < 10'000; ++round) {
    const std::string text = randomCharacters(random, {"a", "a", "é", "😀", "\\"}, textCharacters);
    const std::string like = randomCharacters(random, {"a", "é", "\\", "%", "%", "_", "_"}, patternCharacters);
    CAPTURE(text, like);
    const Pattern pattern = *Pattern::like(like, false);
    const bool matches = isLike(textCharacters, patternCharacters);
    REQUIRE(pattern.matches(Exact(text).view()) == matches);
    if (matches) REQUIRE(text.starts_with(pattern.prefix()));
  }
}

TEST_CASE("A search finds text at every place in a long value") {
  for (size_t at = 0; at < 70; ++at) {
    const std::string text = std::string(at, 'n') + "needle" + std::string(69 - at, 'e');
    REQUIRE(Pattern::search("NEEDLE").matches(text));
    REQUIRE(Pattern::like("%needle%", false)->matches(Exact(text).view()));
    REQUIRE_FALSE(Pattern::like("%needle%", false)->matches(Exact(text.substr(0, at + 5)).view()));
  }
}

TEST_CASE("ILIKE and search ignore case in all of Unicode, and search has no wildcards") {
  CHECK(Pattern::like("éc_LE%", true)->matches("ÉCOLES"));
  CHECK_FALSE(Pattern::like("éc_LE%", false)->matches("ÉCOLES"));
  CHECK(Pattern::search("МОСК").matches("в Москве"));
  CHECK(Pattern::search("5%_").matches("15%_"));
  CHECK_FALSE(Pattern::search("5%_").matches("15 a"));
}

}  // namespace
}  // namespace floorplan::test
