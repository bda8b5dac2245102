#include "support/testing.h"

namespace floorplan::test {
namespace {

Keys keysOf(const std::string& name) {
  const Json keys(fixture("encrypted/" + name + ".keys.json"));
  return {keys["footer"].text(), {{"code", keys["columns"]["code"].text()}, {"fare", keys["columns"]["fare"].text()}}};
}

TEST_CASE("An encrypted file reads with its keys, and is never called corrupt without them") {
  const std::string name = GENERATE("gcm", "ctr", "plaintext-footer");
  CAPTURE(name);
  const std::string file = fixture("encrypted/" + name + ".parquet");
  const Session session(file, {.keys = keysOf(name)});
  CHECK(session.rows() == expectedRows("encrypted/" + name));
  CHECK(session.check().verdict == "ok");

  Keys swapped = keysOf(name);
  std::swap(swapped.columns[0].key, swapped.columns[1].key);
  for (const Keys& keys : {Keys{}, swapped})
    CHECK(causeOf([&] { Session(file, {.keys = keys}).rows(); }) == "encrypted");
}

}  // namespace
}  // namespace floorplan::test
