#include "fuzz/targets/targets.h"

using namespace floorplan;

namespace {

test::FuzzTarget chosenTarget() {
  const char* name = std::getenv("FUZZ_TARGET");
  for (const test::FuzzTarget& target : test::fuzzTargets()) {
    if (name && target.name == name) return target;
  }
  throw std::invalid_argument("FUZZ_TARGET must name a target. scripts/fuzz lists them.");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const test::FuzzTarget target = chosenTarget();
  target.run({data, size});
  return 0;
}
