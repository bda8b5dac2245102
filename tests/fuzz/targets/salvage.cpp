#include "fuzz/targets/targets.h"
#include "support/fixtures.h"
#include "support/samples.h"

namespace floorplan::test {
namespace {

void readBothEnds(const Session& session) {
  constexpr int64_t kWindow = 40;
  const int64_t count = session.allRows().end;
  for (const int64_t start : {std::max<int64_t>(count - kWindow, 0), int64_t{0}}) {
    const Rows rows = session.rows({start, start + kWindow}, session.allColumns(), start > 0);
    promise(std::ssize(rows) == std::min(kWindow, count), "every row keeps its number");
  }
}

void checkRepair(const Session& damaged) {
  const Session repaired(damaged.repair());
  promise(repaired.allRows().end <= damaged.allRows().end, "a repair adds no rows");
  const Diagnosis diagnosis = repaired.check();
  promise(diagnosis.verdict == "ok", "a repair is sound: " + std::string(toJson(diagnosis).view()));
}

/// The input is a file.
void fuzzSalvage(Bytes input) {
  std::optional<Session> session;
  const Result<void> opened = attempt([&] { session.emplace(input, OpenOptions{.salvage = true}); });
  promise(opened || opened.error().cause != Cause::BadQuery, "the core reads back its own findings");
  if (!opened) return;
  survivesDamage("reading", [&] { readBothEnds(*session); });
  survivesDamage("checking", [&] { session->check(); });
  // The library repairs more than this in batches.
  constexpr int64_t kMostRows = 10'000;
  if (session->allRows().end <= kMostRows) survivesDamage("repairing", [&] { checkRepair(*session); });
}

/// The same file with its checksums in a field that readers skip, so that mutations of its pages are decoded.
std::string withoutChecksums(const std::string& file) {
  std::string out = file;
  for (int64_t at = kMagicSize; const auto frame = parsePageHeader({nullptr, Bytes(file).substr(at)}, at);
       at = frame->bytes.end) {
    if (!frame->header.crc) continue;
    // The checksum is the fourth field, after three that are each a byte and a varint.
    size_t field = at;
    for (int i = 0; i < 3; ++i) {
      for (++field; byteAt(file, field++) >= 0x80;) continue;
    }
    // A varint of up to five bytes becomes a string of the same size.
    size_t size = 0;
    while (byteAt(file, field + 1 + size) >= 0x80) ++size;
    out[field] = 0x18;
    out[field + 1] = static_cast<char>(size);
  }
  return out;
}

Strings wholeFiles() {
  Strings files{shreddedVariantFile().bytes, fixture("int96/pyarrow.parquet"), fixture("markup/pyarrow.parquet"),
                fixture("empty/pyarrow.parquet"), fixture("hive/trips/month=2/depot=Oslo/part-2.parquet")};
  for (const SampleLayout& layout : sampleLayouts()) files.push_back(sampleFile(layout).bytes);
  for (const char* name : {"nested/pyarrow.parquet", "types/plain.parquet", "trips/plain.parquet"}) {
    const Session session(fixture(name));
    for (int column = 1; column < session.table().columnCount(); column += 2)
      files.push_back(session.exportParquet({0, 12}, {column - 1, column}));
  }
  return files;
}

Strings salvageSeeds() {
  Strings seeds;
  for (const std::string& whole : wholeFiles()) {
    const std::string file = withoutChecksums(whole);
    seeds.insert(seeds.end(), {whole, file, file.substr(0, file.size() - 20), file.substr(0, file.size() / 2)});
  }
  const std::string small = sampleFile({}).bytes;
  seeds.insert(seeds.end(), {small + small, "junk" + small, small + "junk", gzipMember(small)});
  return seeds;
}

}  // namespace

FuzzTarget salvageTarget() { return {"salvage", fuzzSalvage, salvageSeeds}; }

}  // namespace floorplan::test
