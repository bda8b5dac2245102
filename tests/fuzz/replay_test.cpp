#include "fuzz/targets/targets.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

TEST_CASE("Each fuzz target takes its seeds") {
  for (const FuzzTarget& target : fuzzTargets()) {
    CAPTURE(target.name);
    const Strings seeds = target.seeds();
    REQUIRE_FALSE(seeds.empty());
    for (const std::string& seed : seeds) REQUIRE_NOTHROW(target.run(Exact(seed).view()));
  }
}

TEST_CASE("What fuzzing once found stays fixed") {
  const std::vector<FuzzTarget> targets = fuzzTargets();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(TESTS_FOLDER "/fuzz/regressions")) {
    if (entry.is_directory()) continue;
    CAPTURE(entry.path().string());
    const auto target = std::ranges::find(targets, entry.path().parent_path().filename().string(), &FuzzTarget::name);
    REQUIRE(target != targets.end());
    CHECK_NOTHROW(target->run(Exact(readFile(entry.path())).view()));
  }
}

}  // namespace
}  // namespace floorplan::test
