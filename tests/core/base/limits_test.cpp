#include "base/limits.h"
#include <sanitizer/allocator_interface.h>
#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum Repetition;

/// All that `work` allocates, whether or not it frees it.
template <class Work>
size_t bytesAllocated(Work work) {
  static size_t total = 0;
  static const int hooks = __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void*, size_t size) { total += size; }, [](const volatile void*) {});
  REQUIRE(hooks > 0);
  total = 0;
  work();
  return total;
}

/// Reading fails with `cause`, and neither that nor salvage nor the check believes the claim.
void checkRefused(const std::string& file, const std::string& cause) {
  const auto read = [&](bool salvage) { Session(file, {salvage}).rows({0, 5}, {0}, true); };
  const size_t bytes = bytesAllocated([&] {
    CHECK(causeOf([&] { read(false); }) == cause);
    std::ignore = attempt([&] { read(true); });
    std::ignore = attempt([&] { Session(file, {.salvage = true}).check(); });
  });
  CHECK(bytes < 32 * kMiB);
}

TEST_CASE("A footer that claims huge sizes or counts is refused in little memory") {
  const std::string magic(kMagic);
  const std::string most = varint(INT32_MAX);
  SECTION("its length") { checkRefused(magic + "footer" + int32(INT32_MAX) + magic, "footer-damaged"); }
  SECTION("a list") { checkRefused(magic + fileEnd(fromHex("1502 19fc") + most), "footer-damaged"); }
  SECTION("a string") { checkRefused(magic + fileEnd(fromHex("1502 191c 48") + most), "footer-damaged"); }
  SECTION("a map that is skipped") {
    checkRefused(magic + fileEnd(fromHex("fb") + most + fromHex("11")), "footer-damaged");
  }
  SECTION("nested structs") { checkRefused(magic + fileEnd(std::string(100'000, '\xfc')), "footer-damaged"); }

  FileBuilder file({leafNode(Required, "x")});
  file.addEntries({counting(0, 2)});
  SECTION("columns") {
    file.footer().schema[0].numChildren = INT32_MAX;
    checkRefused(file.finish(), "footer-damaged");
  }
  SECTION("more rows than the limit") {
    file.footer().groups[0].rows = limits::kRows + 1;
    checkRefused(file.finish(), "too-large");
  }
  SECTION("more rows than its pages") {
    file.footer().groups[0].rows = file.footer().groups[0].chunks[0].metaData->numValues = limits::kRows;
    checkRefused(file.finish(), "metadata-mismatch");
  }
  SECTION("a value's width") {
    file.footer().schema[1] = leafNode(Required, "x", element::physical(PhysicalType::FixedLenByteArray, INT32_MAX))[0];
    checkRefused(file.finish(), "page-damaged");
  }
}

TEST_CASE("A page that claims a huge size is refused in little memory") {
  const Codec codec = GENERATE(Codec::Uncompressed, Codec::Snappy, Codec::Gzip, Codec::Brotli, Codec::Lz4, Codec::Zstd);
  CAPTURE(nameOf(codec));
  FileBuilder file({leafNode(Required, "x")});
  RawPage page = dataPage(file.leaf(), counting(0, 5000));
  page.header.uncompressedPageSize = limits::kPageBytes;
  checkRefused(file.addGroup({{{page}, codec}}).finish(), "page-damaged");
}

TEST_CASE("A page that claims a huge count is refused in little memory") {
  using enum Encoding;
  const Repetition repetition = GENERATE(Required, Optional, Repeated);
  const Encoding encoding = GENERATE(Plain, RleDictionary, DeltaLengthByteArray, DeltaByteArray);
  const int32_t count = GENERATE(limits::kValuesInPage, INT32_MAX);
  CAPTURE(nameOf(repetition), nameOf(encoding), count);
  FileBuilder file({leafNode(repetition, "x", element::string())});
  const std::string deltaHeader = varint(128) + varint(4) + varint(count) + varint(0);
  RawPage page = dataPage(file.leaf(), {{0, file.leaf().maxDefinition, deltaHeader}});
  if (repetition == Required) page.body.replace(0, std::string::npos, deltaHeader + "rest");
  page.header.crc.reset();
  page.header.dataPageHeader->encoding = encoding;
  page.rows = page.header.dataPageHeader->numValues = count;
  // A page that can be streamed has no limit on its count, but a repeated one is unpacked whole if its rows cannot be
  // counted.
  const bool hasLimit = repetition == Repeated || (encoding != Plain && encoding != RleDictionary);
  checkRefused(file.addGroup({{{page}}}).finish(),
               hasLimit && count > limits::kValuesInPage ? "too-large" : "page-damaged");
}

TEST_CASE("Columns nest up to the limit") {
  Node column = leafNode(Required, "x");
  for (int depth = 1; depth < limits::kNestingDepth; ++depth) column = groupNode(Required, "x", {column});
  FileBuilder file({column});
  file.addEntries({counting(7, 8)});
  CHECK(Session(file.finish()).column(0)[0].contains(R"({"x":{"x":7}})"));
  file.footer().schema = groupNode(Required, "schema", {groupNode(Required, "x", {column})});
  checkRefused(file.finish(), "too-large");
}

}  // namespace
}  // namespace floorplan::test
