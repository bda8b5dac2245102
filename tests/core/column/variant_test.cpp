#include "column/variant.h"
#include "base/limits.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

std::string variantJson(Bytes value, Bytes metadata = variantMetadata()) {
  Output out;
  const Exact names(metadata);
  VariantReader(names.view()).appendJson(out, Exact(value).view());
  return std::string(out.view());
}

TEST_CASE("Each Variant type is spelled as JSON") {
  for (const Spelled& sample : variantSamples()) CHECK(variantJson(sample.bytes) == sample.text);
}

TEST_CASE("A shredded Variant is put together again") {
  const SampleFile sample = shreddedVariantFile();
  const Session session(sample.bytes);
  CHECK(session.table().column(0).typeName() == "variant");
  CHECK(session.rows() == sample.rows);
}

TEST_CASE("A Variant that is cut short is damage") {
  for (const Spelled& sample : variantSamples()) {
    for (size_t size = 0; size < sample.bytes.size(); ++size) {
      CAPTURE(sample.text, size);
      CHECK(causeOf([&] { variantJson(sample.bytes.substr(0, size)); }) == "page-damaged");
    }
  }
  CHECK(causeOf([] { variantJson(fromHex("02 01 03 00 01 00")); }) == "page-damaged");
}

TEST_CASE("A newer Variant is unsupported") {
  CHECK(causeOf([] { variantJson(fromHex("00"), fromHex("02 00 00")); }) == "unsupported");
  CHECK(causeOf([] { variantJson(fromHex("fc")); }) == "unsupported");
}

/// Arrays within arrays, whose items are all the same bytes.
std::string nestedArrays(int depth, int items) {
  std::string value = fromHex("00");
  while (depth-- > 0) {
    value = message(fromHex("0f"), std::string(1, static_cast<char>(items)), std::string(sizeof(int32_t) * items, '\0'),
                    withLength(value));
  }
  return value;
}

TEST_CASE("A Variant cannot be made endless") {
  CHECK(variantJson(nestedArrays(3, 1)) == "[[[null]]]");
  CHECK(causeOf([] { variantJson(nestedArrays(limits::kVariantDepth, 1)); }) == "none");
  CHECK(causeOf([] { variantJson(nestedArrays(limits::kVariantDepth + 1, 1)); }) == "too-large");
  CHECK(causeOf([] { variantJson(nestedArrays(60, 2)); }) == "page-damaged");
}

}  // namespace
}  // namespace floorplan::test
