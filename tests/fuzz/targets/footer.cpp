#include "base/text.h"
#include "column/value_text.h"
#include "format/statistics.h"
#include "fuzz/targets/targets.h"
#include "support/fixtures.h"
#include "support/samples.h"

namespace floorplan::test {
namespace {

void visitChunk(const Chunk& chunk) {
  chunk.file->nextStructure(chunk);
  chunk.usesOnlyDictionary();
  const Bounds bounds = boundsOf(chunk);
  for (const std::optional<Bytes>& bound : {bounds.min, bounds.max}) {
    if (bound) promise(isUtf8(valueText(chunk.leaf().type, *bound)), "a bound's text is UTF-8");
  }
}

/// The input is a footer alone.
void fuzzFooter(Bytes input) {
  const auto size = std::ssize(input);
  constexpr int64_t kStart = kMiB;
  SchemaPool schemas;
  Result<Footer> footer = attempt([&] { return Footer::parse({nullptr, input}, kStart, false, {}, schemas); });
  if (!footer) return;
  const Range extent{0, kStart + size + kTrailerSize};
  const File file(std::make_shared<Source>(0, extent.end, false), extent, {kStart, kStart + size}, std::move(*footer));
  for (const Column& column : file.schema().columns) promise(!column.typeName().empty(), "a column has a type");
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    for (int leaf = 0; leaf < std::ssize(file.rowGroup(group).columns); ++leaf) {
      file.outline(group, leaf);
      std::ignore = attempt([&] { visitChunk(file.chunk(group, leaf)); });
    }
  }
}

std::string footerOf(const std::string& file) {
  const size_t end = file.size() - kTrailerSize;
  const auto size = load<uint32_t>(&file[end]);
  return file.substr(end - size, size);
}

Strings footerSeeds() {
  Strings seeds{footerOf(shreddedVariantFile().bytes), footerOf(fixture("encrypted/plaintext-footer.parquet"))};
  for (const std::string& name : plainFixtures()) {
    seeds.push_back(footerOf(fixture(name)));
    const Session session(fixture(name));
    for (const int column : session.allColumns()) seeds.push_back(footerOf(session.exportParquet({0, 5}, {column})));
  }
  return seeds;
}

}  // namespace

FuzzTarget footerTarget() { return {"footer", fuzzFooter, footerSeeds}; }

}  // namespace floorplan::test
