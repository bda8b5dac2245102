#include "fuzz/targets/targets.h"
#include "lake/roaring.h"
#include "support/fixtures.h"
#include "table/deleted_rows.h"

namespace floorplan::test {
namespace {

std::vector<NamedFile> filesOfLake(const std::string& name) {
  const std::filesystem::path folder = std::filesystem::path(TESTS_FOLDER "/fixtures/lakes") / name;
  std::vector<NamedFile> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back({entry.path().lexically_relative(folder), readFile(entry.path())});
  }
  return files;
}

void readLake(const Session& session) {
  const Range first = session.allRows().within({0, 100});
  const Result<Rows> rows = attempt([&] { return session.rows(first, session.allColumns()); });
  promise(!rows || std::ssize(*rows) == first.size(), "a table gives as many rows as its log counts");
  for (const char* operation : {"versions", "storedFiles", "tableAdvice", "checkLog"}) {
    if (const Result<Reply> reply = attempt([&] { return session.call(operation); })) Json parsed(reply->json);
  }
  if (session.table().salvages()) std::ignore = attempt([&] { return session.check(); });
}

/// Opens a fixture with one of its log's files replaced.
void openWith(std::vector<NamedFile> files, Bytes path, Bytes contents) {
  std::ranges::find(files, path, &NamedFile::path)->bytes = contents;
  for (const bool salvage : {false, true}) {
    std::optional<Session> session;
    if (attempt([&] { session.emplace(files, OpenOptions{.salvage = salvage}); })) readLake(*session);
  }
}

std::string lakeFile(const std::string& name) { return fixture("lakes/" + name); }

void checkRoaring(Bytes input) {
  const Result<std::vector<Range>> runs = attempt([&] { return lake::parseRoaringArray(input); });
  if (!runs || runs->empty()) return;
  const DeletedRows deleted(*runs);
  const Range all{0, deleted.runs().back().end + 1};
  std::vector<Range> stored;
  deleted.addStored(deleted.live(all), stored);
  promise(countRows(stored) + deleted.count() == all.size(), "each row is either live or deleted");
  for (const Range run : stored) promise(deleted.live(run).size() == run.size(), "no live row is deleted");
}

}  // namespace

FuzzTarget deltaLogTarget() {
  const auto run = [](Bytes input) {
    static const std::vector<NamedFile> files = filesOfLake("delta-partitioned");
    openWith(files, "_delta_log/00000000000000000000.json", input);
  };
  return {"delta-log", run, [] {
            const std::string commit = lakeFile("delta-partitioned/_delta_log/00000000000000000000.json");
            std::string withVector = lakeFile("delta-vectors/_delta_log/00000000000000000001.json");
            withVector.replace(withVector.rfind("ids."), 3, "b");
            return Strings{commit, commit + withVector};
          }};
}

FuzzTarget deltaCheckpointTarget() {
  const auto run = [](Bytes input) {
    static const std::vector<NamedFile> files = filesOfLake("delta-evolved");
    openWith(files, "_delta_log/_sidecars/one.parquet", input);
  };
  return {"delta-checkpoint", run, [] {
            return Strings{lakeFile("delta-evolved/_delta_log/_sidecars/one.parquet"),
                           lakeFile("delta-trips/_delta_log/00000000000000000002.checkpoint.parquet")};
          }};
}

FuzzTarget icebergMetadataTarget() {
  const auto run = [](Bytes input) {
    static const std::vector<NamedFile> files = filesOfLake("iceberg-types");
    openWith(files, "metadata/00001-0a1b.metadata.json", input);
  };
  return {"iceberg-metadata", run, [] {
            return Strings{lakeFile("iceberg-types/metadata/00001-0a1b.metadata.json"),
                           lakeFile("iceberg-migrated/metadata/v2.gz.metadata.json")};
          }};
}

FuzzTarget icebergManifestTarget() {
  const auto run = [](Bytes input) {
    static const std::vector<NamedFile> files = filesOfLake("iceberg-deletes");
    openWith(files, input.contains("manifest_path") ? "metadata/snap-6.avro" : "metadata/m4.avro", input);
  };
  return {"iceberg-manifest", run, [] {
            Strings seeds;
            for (const char* name : {"m1", "m2", "m3", "m4", "m6", "snap-4"})
              seeds.push_back(lakeFile(message("iceberg-deletes/metadata/", name, ".avro")));
            return seeds;
          }};
}

FuzzTarget roaringTarget() {
  return {"roaring", checkRoaring, [] {
            // The bitmaps follow their length, and that follows a Puffin file's magic or a Delta file's version.
            return Strings{
                lakeFile("iceberg-deletes/data/lima.puffin").substr(8),
                lakeFile("delta-vectors/ab/deletion_vector_d2c639aa-8816-43bc-aa0f-2f0c9e5a11aa.bin").substr(5)};
          }};
}

}  // namespace floorplan::test
