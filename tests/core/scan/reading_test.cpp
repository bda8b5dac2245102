#include "support/testing.h"

namespace floorplan::test {
namespace {

using enum Repetition;

void checkSound(const Session& session) {
  const Diagnosis diagnosis = session.check();
  CHECK(diagnosis.verdict == "ok");
  CHECK_THAT(causesOf(diagnosis.findings), Catch::Matchers::IsEmpty());
}

TEST_CASE("Each fixture reads as it was written, and raises no alarm") {
  for (const std::string& name : plainFixtures()) {
    CAPTURE(name);
    const Session session(fixture(name));
    REQUIRE(session.rows() == expectedRows(name));
    CHECK(session.check().verdict == "ok");
  }
}

TEST_CASE("Any window has the rows of a full read") {
  Random random;
  for (const std::string& name : plainFixtures()) {
    const Rows all = expectedRows(name);
    const Session session(fixture(name));
    for (int i = 0; i < 8; ++i) {
      const auto start = static_cast<int64_t>(random.below(all.size() + 1));
      const Range window = Range{0, static_cast<int64_t>(random.below(40))}.shifted(start).within(session.allRows());
      CAPTURE(name, window.start, window.end);
      REQUIRE(session.rows(window, session.allColumns(), i % 2 == 0) == part(all, window));
    }
  }
}

/// Lists of 1, 7, 0, 2 and 5 numbers, in pages of `pageEntries` that end wherever that falls.
SampleFile spanningFile(size_t pageEntries, PageStyle style) {
  SampleFile sample;
  Entries entries;
  for (const int length : {1, 7, 0, 2, 5}) {
    std::string text;
    for (int i = 0; i < length; ++i) {
      text += message(i > 0 ? "," : "", entries.size());
      entries.push_back({i > 0, 1, int32(std::ssize(entries))});
    }
    if (length == 0) entries.emplace_back();
    sample.rows.push_back({"[" + text + "]"});
  }
  FileBuilder file({leafNode(Repeated, "x")});
  RawChunk chunk;
  for (size_t at = 0; at < entries.size(); at += pageEntries) {
    const std::span page = std::span(entries).subspan(at, std::min(pageEntries, entries.size() - at));
    chunk.pages.push_back(dataPage(file.leaf(), {page.begin(), page.end()}, style));
  }
  sample.bytes = file.addGroup({chunk}).finish();
  return sample;
}

TEST_CASE("Rows may span pages, even V2 pages, which promise otherwise") {
  const PageStyle style = GENERATE(PageStyle{}, PageStyle{.isV2 = true}, PageStyle{.levels = Encoding::BitPacked});
  for (size_t pageEntries = 1; pageEntries <= 9; ++pageEntries) {
    const SampleFile sample = spanningFile(pageEntries, style);
    for (int64_t start = 0; start < std::ssize(sample.rows); ++start) {
      for (int64_t end = start + 1; end <= std::ssize(sample.rows); ++end) {
        CAPTURE(style.isV2, pageEntries, start, end);
        REQUIRE(Session(sample.bytes).rows({start, end}, {0}, true) == part(sample.rows, {start, end}));
      }
    }
    CHECK(Session(sample.bytes).check().verdict == "ok");
  }
}

TEST_CASE("V2 pages may be empty, hold only nulls, or be left uncompressed") {
  FileBuilder file({leafNode(Optional, "x")});
  const PageStyle bare{.isV2 = true};
  const PageStyle packed{.isV2 = true, .codec = Codec::Snappy};
  RawPage uncompressed = dataPage(file.leaf(), {{0, 1, int32(2)}}, bare);
  uncompressed.header.dataPageHeaderV2->isCompressed = false;
  file.addGroup({{{dataPage(file.leaf(), {}, bare), dataPage(file.leaf(), {{0, 1, int32(1)}}, packed),
                   dataPage(file.leaf(), {{0, 0}}, bare), dataPage(file.leaf(), {}, packed), uncompressed,
                   dataPage(file.leaf(), {{0, 0}}, packed)},
                  Codec::Snappy}});
  const Session session(file.finish());
  CHECK(session.column(0) == Cells{"1", kNull, "2", kNull});
  checkSound(session);
}

TEST_CASE("Empty row groups hold no rows") {
  FileBuilder file({leafNode(Required, "x")});
  file.addGroup({{}}).addEntries({counting(0, 2)}).addEntries({{}}).addEntries({counting(2, 3)});
  const Session session(file.finish());
  CHECK(session.column(0) == Cells{"0", "1", "2"});
  checkSound(session);
}

TEST_CASE("There may be more row groups, or pages, than 16 bits count") {
  constexpr int kMany = 32'800;
  const bool inGroups = GENERATE(true, false);
  FileBuilder file({leafNode(Required, "x")});
  RawChunk chunk;
  for (int row = 0; row < kMany; ++row) {
    chunk.pages.push_back(dataPage(file.leaf(), counting(row, row + 1)));
    if (inGroups || row == kMany - 1) file.addGroup({std::exchange(chunk, {})});
  }
  const Session session(file.finish());
  CHECK(session.allRows().end == kMany);
  CHECK(session.rows({32'767, 32'769}, {0}, true) == Rows{{"32767"}, {"32768"}});
  CHECK(session.rows({kMany - 1, kMany}, {0}) == Rows{{"32799"}});
}

TEST_CASE("A dictionary is found whatever the footer says of it") {
  FileBuilder file({leafNode(Required, "x")});
  const RawPage dictionary{{.type = PageType::DictionaryPage,
                            .uncompressedPageSize = 8,
                            .compressedPageSize = 8,
                            .dictionaryPageHeader = DictionaryPageHeader{.numValues = 2}},
                           int32(7) + int32(8)};
  const RawPage indices{{.uncompressedPageSize = 3,
                         .compressedPageSize = 3,
                         .dataPageHeader = DataPageHeader{3, Encoding::PlainDictionary}},
                        '\1' + packedRun({1, 0, 1}, 1),
                        3};
  file.addGroup({{{dictionary, indices, dataPage(file.leaf(), counting(9, 10))}}});
  ColumnMetaData& meta = *file.footer().groups[0].chunks[0].metaData;
  SECTION("its offset is absent") { meta.dictionaryPageOffset.reset(); }
  SECTION("its offset is zero") { meta.dictionaryPageOffset = 0; }
  SECTION("the chunk's size leaves out its header") { meta.totalCompressedSize -= 13; }
  CHECK(Session(file.finish()).column(0) == Cells{"8", "7", "8", "9"});
}

TEST_CASE("What is not built costs only its own column") {
  FileBuilder file({leafNode(Required, "a"), leafNode(Required, "b")});
  const RawChunk sound{{dataPage(file.leaf(), counting(0, 2))}};
  RawChunk odd = sound;
  std::string name;
  SECTION("a codec") {
    odd.codec = static_cast<Codec>(42);
    name = "42";
  }
  SECTION("an encoding") {
    odd.pages[0].header.dataPageHeader->encoding = Encoding::Alp;
    name = "ALP";
  }
  SECTION("a chunk in another file") {
    odd.edit = [](ColumnChunk& chunk) { chunk.filePath = "other.parquet"; };
    name = "other.parquet";
  }
  const std::string bytes = file.addGroup({odd, sound}).finish();
  const Session strict(bytes);
  CHECK(strict.column(1) == Cells{"0", "1"});
  const Result<Cells> refused = attempt([&] { return strict.column(0); });
  REQUIRE_FALSE(refused);
  CHECK(refused.error().cause == Cause::Unsupported);
  CHECK(refused.error().message.contains(name));
  CHECK(Session(bytes, {.salvage = true}).rows() == Rows{{lost("unsupported"), "0"}, {lost("unsupported"), "1"}});
}

}  // namespace
}  // namespace floorplan::test
