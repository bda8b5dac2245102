#include "support/testing.h"

namespace floorplan::test {
namespace {

/// How many cells are there. Each must be the right one for its row.
size_t countRightCells(const Rows& found, const Rows& truth) {
  REQUIRE(found.size() <= truth.size());
  size_t right = 0;
  for (size_t row = 0; row < found.size(); ++row) {
    REQUIRE(found[row].size() <= truth[row].size());
    for (size_t column = 0; column < found[row].size(); ++column) {
      if (isLost(found[row][column])) continue;
      if (found[row][column] != truth[row][column])
        FAIL("Row " << row << " has " << found[row][column] << " for " << truth[row][column]);
      ++right;
    }
  }
  return right;
}

std::string describeLayout(const SampleLayout& layout) {
  return message(layout.isNested ? "nested " : "flat ", layout.style.isV2 ? "V2 " : "V1 ", layout.style.codec,
                 layout.hasIndex ? " with an index" : "");
}

/// Nothing if it does not even open.
Rows salvagedRows(Bytes file, const std::optional<std::string>& donor = {}) {
  std::optional<Session> session;
  if (!attempt([&] { session.emplace(file, OpenOptions{true, donor}); })) return {};
  return session->rows();
}

/// Flat and nested, V1 and V2. An index is among the first things that a cut takes, so each is tried with one.
std::vector<SampleLayout> indexedLayouts() {
  std::vector<SampleLayout> layouts = sampleLayouts();
  std::erase_if(layouts, [](const SampleLayout& layout) { return !layout.hasIndex; });
  return layouts;
}

TEST_CASE("A file cut at any length gives every whole page, given a donor") {
  const SampleLayout layout = GENERATE(from_range(indexedLayouts()));
  const SampleFile sample = sampleFile(layout);
  size_t before = 0;
  for (size_t size = 0; size < sample.bytes.size(); ++size) {
    CAPTURE(describeLayout(layout), size);
    const size_t right = countRightCells(salvagedRows(sample.bytes.substr(0, size), sample.bytes), sample.rows);
    REQUIRE(right >= before);
    if (size >= sample.dataEnd) REQUIRE(right == 2 * sample.rows.size());
    before = right;
  }
}

TEST_CASE("A file cut at any length has no wrong cell, unless its schema is called a guess") {
  const SampleLayout layout = GENERATE(from_range(indexedLayouts()));
  const SampleFile sample = sampleFile(layout);
  size_t opened = 0;
  for (size_t size = 0; size < sample.bytes.size(); ++size) {
    CAPTURE(describeLayout(layout), size);
    const std::string cut = sample.bytes.substr(0, size);
    std::optional<Session> session;
    if (!attempt([&] { session.emplace(cut, OpenOptions{.salvage = true}); })) continue;
    REQUIRE_FALSE(session->findings().empty());
    const Rows rows = session->rows();
    const bool isGuessed = !session->table().parts()[0].alternatives.empty();
    if (!isGuessed) countRightCells(rows, sample.rows);
    opened += rows.empty() ? 0 : 1;
  }
  CHECK(opened > sample.bytes.size() / 2);
}

TEST_CASE("A flat file's schema is guessed from its pages alone") {
  for (SampleLayout layout : sampleLayouts()) {
    if (layout.isNested) continue;
    CAPTURE(describeLayout(layout));
    layout.rowGroups = 8;
    const SampleFile sample = sampleFile(layout);
    CHECK(salvagedRows(sample.bytes.substr(0, sample.dataEnd)) == sample.rows);
  }
}

TEST_CASE("Two columns in three tiny row groups could as well be six, so the user is asked") {
  const SampleFile sample = sampleFile({.rowGroups = 3});
  const Result<void> opened = attempt([&] { Session(sample.bytes.substr(0, sample.dataEnd), {.salvage = true}); });
  REQUIRE_FALSE(opened);
  const std::vector<ReadingSummary>& readings = opened.error().readings.value();
  REQUIRE(readings.size() == 2);
  CHECK(readings[0].types == Strings{"int32", "string"});
  CHECK(readings[1].types.size() == 6);
}

TEST_CASE("Without salvage, a cut file fails unless it has lost nothing") {
  const SampleFile sample = sampleFile({});
  for (size_t size = 0; size < sample.bytes.size(); ++size) {
    CAPTURE(size);
    const Result<Rows> rows = attempt([&] { return Session(sample.bytes.substr(0, size)).rows(); });
    if (rows) {
      REQUIRE(*rows == sample.rows);
    } else {
      REQUIRE(message(rows.error().cause) == (size <= kMagicSize ? "empty" : "truncated"));
    }
  }
}

void checkChangedFile(const std::string& changed, const Rows& truth) {
  const Session session(changed, {.salvage = true});
  const Rows rows = session.rows();
  REQUIRE(rows.size() == truth.size());
  const size_t right = countRightCells(rows, truth);
  // At worst a header's count is off, and its chunk is lost.
  REQUIRE(right >= truth.size() * 3 / 2);
  const Diagnosis diagnosis = session.check();
  const auto isMended = [](const Finding& finding) { return finding.message.contains("no value is lost"); };
  REQUIRE((diagnosis.verdict == "ok" || std::ranges::all_of(diagnosis.findings, isMended)) ==
          (right == 2 * truth.size()));

  const Range window{7, 19};
  const auto strict = attempt([&] { return Session(changed).rows(window, {0, 1}, true); });
  if (strict) REQUIRE(*strict == part(truth, window));
}

TEST_CASE("Changing any byte of checksummed pages gives no wrong cell") {
  const SampleLayout layout = GENERATE(from_range(sampleLayouts()));
  const SampleFile sample = sampleFile(layout);
  Random random;
  for (size_t at = kMagicSize; at < sample.dataEnd; ++at) {
    // The second bit is the smallest change to one of a header's numbers that keeps its sign.
    for (const size_t flipped : {size_t{2}, 1 + random.below(255)}) {
      CAPTURE(describeLayout(layout), at, flipped);
      std::string changed = sample.bytes;
      changed[at] ^= static_cast<char>(flipped);
      checkChangedFile(changed, sample.rows);
    }
  }
}

TEST_CASE("Salvage mends any one flipped bit of a checksummed page, and names its byte") {
  const SampleFile sample = sampleFile(GENERATE(from_range(indexedLayouts())));
  const auto frame = parsePageHeader({nullptr, Bytes(sample.bytes).substr(kMagicSize)}, kMagicSize);
  for (int64_t bit = frame->body * 8; bit < frame->bytes.end * 8; bit += 3) {
    CAPTURE(bit);
    std::string changed = sample.bytes;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
    const Session session(changed, {.salvage = true});
    REQUIRE(session.rows() == sample.rows);
    const Findings findings = session.check().findings;
    REQUIRE(causesOf(findings) == Strings{"page-checksum"});
    REQUIRE(Range{*findings[0].start, *findings[0].end} == Range{bit / 8, (bit / 8) + 1});
    REQUIRE_FALSE(attempt([&] { return Session(changed).rows(); }));
    REQUIRE(Session(session.repair()).rows() == sample.rows);
  }
}

TEST_CASE("A bit is not mended in a page so large that other damage could pass for it") {
  FileBuilder file({leafNode(Repetition::Required, "x")});
  std::string bytes = file.addEntries({counting(0, 140'000)}).finish();
  bytes[1000] ^= 1;
  CHECK(Session(bytes, {.salvage = true}).rows({0, 1}, {0}) == Rows{{lost("page-checksum")}});
}

TEST_CASE("A page that unpacks cleanly to another size than its header says is read by salvage alone") {
  FileBuilder file({leafNode(Repetition::Required, "x")});
  RawPage page = dataPage(file.leaf(), counting(0, 2), {.codec = Codec::Snappy});
  page.header.uncompressedPageSize += 2;
  const std::string bytes = file.addGroup({{{page}, Codec::Snappy}}).finish();
  CHECK(salvagedRows(bytes) == Rows{{"0"}, {"1"}});
  CHECK_FALSE(attempt([&] { return Session(bytes).rows(); }));
}

TEST_CASE("A V2 page without a checksum must have the nulls that its header counts") {
  FileBuilder file({leafNode(Repetition::Optional, "x")});
  RawPage page = dataPage(file.leaf(), {{0, 1, int32(1)}, {0, 0}}, {.isV2 = true});
  page.header.crc.reset();
  page.header.dataPageHeaderV2->numNulls = 0;
  CHECK(salvagedRows(file.addGroup({{{page}}}).finish()) == Rows(2, {lost("page-damaged")}));
}

TEST_CASE("A download that started again gives its rows once, wherever it stopped") {
  const SampleFile sample = sampleFile({});
  for (size_t size = 1; size < sample.dataEnd; size += 7) {
    CAPTURE(size);
    const Session session(sample.bytes.substr(0, size) + sample.bytes);
    REQUIRE(session.rows() == sample.rows);
    REQUIRE(causesOf(session.findings()) == Strings{"leading-bytes"});
  }
  CHECK(Session(sample.bytes.substr(0, 90) + sample.bytes.substr(0, 200) + sample.bytes).rows() == sample.rows);
}

TEST_CASE("No change to a byte of a footer is copied into a repair that the check then faults") {
  FileBuilder file({leafNode(Repetition::Optional, "d", element::decimal(PhysicalType::Int32, 0, 9, 2)),
                    groupNode(Repetition::Optional, "l", {leafNode(Repetition::Repeated, "x")}, ConvertedType::List)});
  const std::string sound = file.addEntries({{{0, 1, int32(1)}}, {{0, 2, int32(2)}}}).finish();
  size_t repairs = 0;
  for (size_t bit = file.data().size() * 8; bit < (sound.size() - kTrailerSize) * 8; ++bit) {
    CAPTURE(bit);
    std::string changed = sound;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
    const Result<std::string> repaired = attempt([&] { return Session(changed, {.salvage = true}).repair(); });
    for (const Finding& finding : repaired ? Session(*repaired).check().findings : Findings())
      CHECK_FALSE(finding.message.contains("breaks the specification"));
    repairs += repaired ? 1 : 0;
  }
  CHECK(repairs > (sound.size() - file.data().size()) * 4);
}

TEST_CASE("What other readers refuse is a warning") {
  const auto warningOf = [](const std::string& bytes) {
    const Diagnosis diagnosis = Session(bytes).check();
    REQUIRE(diagnosis.verdict == "ok");
    REQUIRE(diagnosis.findings.size() == 1);
    return diagnosis.findings[0].message;
  };
  CHECK(warningOf(columnFile(element::decimal(PhysicalType::Int32, 0, 9, -1406), {int32(1)})).contains("not allowed"));
  CHECK(
      warningOf(columnFile(element::decimal(PhysicalType::Int32, 0, 2, 0), {int32(-100)})).contains("beyond its type"));
  CHECK(Session(columnFile(element::decimal(PhysicalType::Int32, 0, 2, 0), {int32(-99), int32(99)}))
            .check()
            .findings.empty());
  FileBuilder file({leafNode(Repetition::Required, "x")});
  file.addEntries({counting(0, 1)}).footer().writer = "\xff";
  CHECK(warningOf(file.finish()).contains("created_by is not UTF-8"));
}

TEST_CASE("A count that is too low never cuts a checksummed page's last list short") {
  using enum Repetition;
  const bool isV2 = GENERATE(false, true);
  // Nulls have no bytes that would be left over.
  Entries entries(12, {1, 1});
  entries[0] = {0, 2, int32(1)};
  for (int32_t count = 1; count < std::ssize(entries); ++count) {
    CAPTURE(isV2, count);
    FileBuilder file({groupNode(Repeated, "x", {leafNode(Optional, "a")})});
    RawPage page = dataPage(file.leaf(), entries, {isV2, Codec::Snappy});
    (isV2 ? page.header.dataPageHeaderV2->numValues : page.header.dataPageHeader->numValues) = count;
    file.addGroup({{{page}, Codec::Snappy}}).footer().groups[0].chunks[0].metaData->numValues = std::ssize(entries);
    CHECK(salvagedRows(file.finish()) == Rows{{lost("page-damaged")}});
  }
}

TEST_CASE("What costs no value is undone, and named") {
  const SampleFile sample = sampleFile({});
  const std::pair<std::string, std::string> cases[] = {{"HTTP/1.1 200 OK\r\n\r\n" + sample.bytes, "leading-bytes"},
                                                       {sample.bytes + "\n", "trailing-bytes"},
                                                       {gzipMember(sample.bytes), "wrapped"}};
  for (const auto& [file, cause] : cases) {
    const Session session(file);
    CHECK(session.rows() == sample.rows);
    CHECK(causesOf(session.findings()) == Strings{cause});
  }
  const Session twice(sample.bytes + sample.bytes);
  CHECK(causesOf(twice.findings()) == Strings{"concatenated"});
  CHECK(part(twice.rows(), {std::ssize(sample.rows), twice.allRows().end}) == sample.rows);
}

TEST_CASE("Joined files keep their order when the last one's footer does not fit it") {
  const std::string first = columnFile(element::string(), {"first"});
  const std::string second = columnFile(element::string(), {"second"});
  FileBuilder last({leafNode(Repetition::Optional, "x", element::string())});
  for (int group = 0; group < 8; ++group) last.addEntries({{{0, 1, message("last", std::string(group, '!'))}}});
  for (PlannedGroup& group : std::span(last.footer().groups).subspan(1, 6)) ++group.chunks[0].metaData->dataPageOffset;
  const Session session(first + second + last.finish(), {.salvage = true});
  REQUIRE(causesOf(session.findings()) == Strings{"metadata-mismatch", "concatenated"});
  CHECK(session.findings()[1].start == std::ssize(first) - kMagicSize);
  CHECK(session.rows({0, 3}, {0}) == Rows{{"first"}, {"second"}, {"last"}});
}

}  // namespace
}  // namespace floorplan::test
