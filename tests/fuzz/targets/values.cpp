#include "base/text.h"
#include "column/variant.h"
#include "column/wkt.h"
#include "fuzz/targets/targets.h"
#include "inspect/sketch.h"
#include "support/samples.h"

namespace floorplan::test {
namespace {

/// The input is one byte for the size of the metadata, the metadata, and the value.
void fuzzVariant(Bytes input) {
  if (input.empty() || byteAt(input, 0) >= input.size()) return;
  const Bytes stored = input.substr(1, byteAt(input, 0));
  // Memory of its own, so that a read past the metadata is seen.
  const std::vector<char> metadata(stored.begin(), stored.end());
  const Bytes value = input.substr(1 + stored.size());
  std::ignore = attempt([&] {
    VariantReader reader({metadata.data(), metadata.size()});
    Output whole;
    reader.appendJson(whole, value);
    const Json parsed(whole.view());
    Output byFields;
    appendVariantObject(byFields, reader.fieldsOf(value));
    promise(byFields.size() == whole.size(), "an object has the same fields either way");
  });
}

Strings variantSeeds() {
  Strings seeds;
  for (const Spelled& sample : variantSamples())
    seeds.push_back(static_cast<char>(variantMetadata().size()) + variantMetadata() + sample.bytes);
  return seeds;
}

void fuzzWkb(Bytes input) {
  Output out;
  const bool isGeometry = appendWkt(out, input);
  promise(isGeometry != out.empty(), "it writes just when it succeeds");
  promise(isAscii(out.view()), "WKT is ASCII");
  promise(std::ranges::count(out, '(') == std::ranges::count(out, ')'), "parentheses pair up");
  for (const Stroke& stroke : sketchOf(out.view())) {
    const auto isInside = [](int32_t at) { return at >= 0 && at <= kSketchSize; };
    promise(std::ranges::all_of(stroke.points, isInside), "a sketch stays in its square");
  }
}

Strings wkbSeeds() {
  Strings seeds;
  for (const Spelled& sample : wkbSamples()) seeds.push_back(sample.bytes);
  return seeds;
}

}  // namespace

FuzzTarget variantTarget() { return {"variant", fuzzVariant, variantSeeds}; }
FuzzTarget wkbTarget() { return {"wkb", fuzzWkb, wkbSeeds}; }

}  // namespace floorplan::test
