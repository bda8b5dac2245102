#include "base/limits.h"
#include "base/text.h"
#include "column/key.h"
#include "column/page_cursor.h"
#include "column/value_text.h"
#include "fuzz/targets/targets.h"
#include "support/fixtures.h"
#include "thrift/writer.h"

namespace floorplan::test {
namespace {

/// The input is one of these, then the pages of a chunk.
struct PageContext {
  SchemaElement element;
  int8_t maxDefinition = 0;
  int8_t maxRepetition = 0;
  Codec codec{};

  void fields(this auto& self, auto&& f) {
    f(1, "element", self.element);
    f(2, "maxDefinition", self.maxDefinition);
    f(3, "maxRepetition", self.maxRepetition);
    f(4, "codec", self.codec);
  }
};

/// A few bytes can hold millions of values. That is allowed, but would take all the fuzzer's time.
bool isSlow(const PageFrame& frame) {
  return Range{1 << 16, limits::kValuesInPage + 1}.contains(frame.valueCount()) ||
         Range{kMiB, limits::kPageBytes + 1}.contains(frame.header.uncompressedPageSize);
}

void visitPage(const Leaf& leaf, const Page& page) {
  promise(page.countValues(0, page.entries) == page.valueCount, "each defined entry has a value");
  constexpr size_t kValuesAtEachEnd = 8;
  for (size_t i = 0; i < page.valueCount; ++i) {
    if (i == kValuesAtEachEnd) i = std::max(i, page.valueCount - kValuesAtEachEnd);
    promise(isUtf8(valueText(leaf.type, page.value(i))), "cell text is UTF-8");
    keyOf(leaf.type, page.value(i));
  }
}

/// A cursor that reads a page a few rows at a time must find what decoding it whole does.
Task<> readInParts(PageCursor& cursor, const Page* whole) {
  co_await cursor.start();
  for (size_t entry = 0, value = 0, rows = 1; !cursor.isAtEnd(); rows *= 3) {
    const Page part = co_await cursor.read(rows, SIZE_MAX);
    if (!whole) continue;
    promise(part.valueCount == whole->countValues(entry, entry + part.entries), "a part has the page's values");
    for (size_t i = 0; i < part.valueCount; ++i, ++value)
      promise(part.isIndexed ? part.indices[i] == whole->indices[value] : part.value(i) == whole->value(value),
              "a value is the same in parts");
    entry += part.entries;
  }
}

void compareWithCursor(const Leaf& leaf, const PageFrame& frame, Bytes body, Codec codec, const Page* whole) {
  if (!PageCursor::canRead(leaf, frame, codec)) return;
  PageCursor cursor(Source(0, frame.bytes.end, false), leaf, frame, codec, {nullptr, body});
  Job job(readInParts(cursor, whole));
  // The whole body is held, so the job never waits for bytes.
  std::ignore = attempt([&] {
    while (job.step() == Job::State::Paused) continue;
  });
}

template <class Visit>
void forEachPage(Bytes pages, Visit visit) {
  while (auto frame = parsePageHeader({nullptr, pages}, 0)) {
    if (frame->bytes.end > std::ssize(pages)) return;
    visit(*frame, pages.substr(frame->body, frame->header.compressedPageSize));
    pages.remove_prefix(frame->bytes.end);
  }
}

void decodePages(const PageContext& context, Bytes pages) {
  const Column column = makeColumn(context.element, "x");
  if (column.leaves.empty()) return;
  Leaf leaf = column.leaves[0];
  leaf.maxDefinition = context.maxDefinition;
  leaf.maxRepetition = context.maxRepetition;
  auto dictionary = std::make_shared<const Values>(leaf.type.width);
  forEachPage(pages, [&](PageFrame& frame, Bytes body) {
    if (isSlow(frame)) return;
    // No mutation would get past a checksum.
    frame.header.crc.reset();
    compareWithCursor(leaf, frame, body, context.codec, nullptr);
    Output unpacked = unpackPage(frame, body, {context.codec});
    if (frame.isDictionary()) {
      dictionary = std::make_shared<const Values>(decodeDictionary(leaf, frame, std::move(unpacked)));
    } else if (frame.isData()) {
      Page page = decodeDataPage(leaf, frame, std::move(unpacked));
      compareWithCursor(leaf, frame, body, context.codec, &page);
      if (page.isIndexed) attachDictionary(page, dictionary);
      visitPage(leaf, page);
    }
  });
}

void fuzzPage(Bytes input) {
  PageContext context;
  const thrift::Outcome outcome = thrift::parse(input, context);
  if (!outcome || !context.element.type || context.element.numChildren) return;
  std::ignore = attempt([&] { decodePages(context, input.substr(outcome.size)); });
}

/// The same pages without their compression, so that mutations reach the decoders.
std::string unpackedPages(Bytes pages, Codec codec) {
  std::string out;
  forEachPage(pages, [&](PageFrame& frame, Bytes body) {
    const Output unpacked = unpackPage(frame, body, {codec});
    frame.header.compressedPageSize = frame.header.uncompressedPageSize;
    (out += thrift::serialize(frame.header).view()) += unpacked.view();
  });
  return out;
}

void addChunkSeeds(Strings& seeds, Bytes bytes, const Chunk& chunk, const SchemaElement& element) {
  const Bytes pages = bytes.substr(chunk.bytes.start, chunk.bytes.size());
  PageContext context{element, static_cast<int8_t>(chunk.leaf().maxDefinition),
                      static_cast<int8_t>(chunk.leaf().maxRepetition)};
  seeds.push_back(message(thrift::serialize(context).view(), unpackedPages(pages, chunk.meta.codec)));
  context.codec = chunk.meta.codec;
  seeds.push_back(message(thrift::serialize(context).view(), pages));
}

Strings pageSeeds() {
  Strings seeds;
  for (const std::string& name : plainFixtures()) {
    const std::string bytes = fixture(name);
    const Session session(bytes);
    if (session.allRows().empty()) continue;
    const File& file = *session.table().parts()[0].file;
    int leaf = 0;
    for (const SchemaElement& element : file.schema().elements()) {
      if (element.type && !element.numChildren) addChunkSeeds(seeds, bytes, file.chunk(0, leaf++), element);
    }
  }
  return seeds;
}

}  // namespace

FuzzTarget pageTarget() { return {"page", fuzzPage, pageSeeds}; }

}  // namespace floorplan::test
