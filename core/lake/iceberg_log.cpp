#include "lake/iceberg_log.h"

#include "base/compact_sort.h"
#include "lake/iceberg_deletes.h"
#include "lake/iceberg_schema.h"

namespace floorplan::lake {
namespace {

class IcebergLog final : public Log {
 public:
  /// `candidates` are the metadata files, newest first.
  IcebergLog(const std::shared_ptr<const TableFolder>& folder, std::vector<int> candidates, Keys keys)
      : Log(folder), candidates_(std::move(candidates)), keys_(std::move(keys)) {}

  Task<Snapshot> read(VersionChoice choice, bool salvage, Findings& findings) override {
    const std::optional<Finding> damage = co_await readMetadata(salvage);
    warnOfRival(findings);
    JsonValue chosen = choose(choice);
    Result<Snapshot> snapshot = co_await attempt(rebuild(chosen, salvage));
    const std::optional<Finding> first = snapshot ? damage : damage.value_or(snapshot.error());
    for (int tries = 0; !snapshot && salvage && olderVersionMayHelp(snapshot.error()) && tries < kMostTries; ++tries) {
      chosen = metadata_->snapshot(chosen["parent-snapshot-id"].integer());
      if (!chosen) break;
      snapshot = co_await attempt(rebuild(chosen, salvage));
    }
    if (!snapshot) fail(*first);
    if (first) findings.push_back(settledFor(*first, snapshot->version));
    co_return std::move(*snapshot);
  }

  Task<std::vector<VersionInfo>> history() override {
    std::vector<VersionInfo> versions;
    for (const JsonValue snapshot : metadata_->snapshots()) versions.push_back(describeSnapshot(snapshot));
    co_return versions;
  }

  Task<Survey> survey() override {
    if (survey_) co_return *survey_;
    Survey survey{std::vector<std::optional<int>>(folder().size())};
    for (int file = 0; file < folder().size(); ++file) {
      const Bytes path = folder().path(file);
      survey.isPartial |= file != candidates_[file_] && isMetadataFile(path) &&
                          metadataNumber(path) >= metadataNumber(metadataPath(file_));
    }
    std::set<std::string> seen;
    for (int position = 0; folder().isListed() && std::cmp_less(position, metadata_->snapshots().size()); ++position) {
      Result<void> read = co_await attempt(surveySnapshot(position, seen, survey));
      if (!read) survey.findings.push_back(read.error().as(Severity::Warning));
    }
    survey_ = survey;
    co_return survey;
  }

  bool owns(Bytes path) const override { return path.starts_with("metadata/"); }

 private:
  static constexpr int kMostTries = 20;

  /// Returns what is wrong with the newest file, if salvage has settled for an older one.
  Task<std::optional<Finding>> readMetadata(bool salvage) {
    std::optional<Finding> damage;
    for (; file_ < std::min<size_t>(candidates_.size(), kMostTries); ++file_) {
      const Result<void> read = co_await attempt(
          folder().readEach({candidates_[file_]}, [&](size_t, Bytes bytes) { metadata_.emplace(bytes); }));
      if (read) co_return damage;
      if (!damage) damage = read.error();
      if (!salvage || !olderVersionMayHelp(read.error())) break;
    }
    fail(*damage);
  }

  const std::string& metadataPath(size_t candidate) const { return folder().path(candidates_[candidate]); }

  void warnOfRival(Findings& findings) const {
    if (file_ + 1 == candidates_.size() ||
        metadataNumber(metadataPath(file_)) != metadataNumber(metadataPath(file_ + 1)))
      return;
    findings.push_back(
        finding(Cause::LogDamaged, metadataPath(file_), " and ", metadataPath(file_ + 1),
                " have the same number, and only the table's catalog knows which counts. The first is read.")
            .as(Severity::Warning)
            .advising("Open the metadata file that the catalog names."));
  }

  std::string describeVersions() const {
    constexpr size_t kMostListed = 20;
    const std::span all = metadata_->snapshots();
    if (all.empty()) return "It has none.";
    std::string text = all.size() > kMostListed ? message("The newest of its ", all.size(), " are ") : "It has ";
    for (const JsonValue& snapshot : all.last(std::min(all.size(), kMostListed)))
      text += snapshot["snapshot-id"].text() + (&snapshot == &all.back() ? "." : ", ");
    return text;
  }

  /// Absent for a table that has no snapshot.
  JsonValue choose(VersionChoice choice) const {
    if (!choice.id && !choice.time) {
      const JsonValue current = metadata_->snapshot(metadata_->currentId());
      if (!current && metadata_->currentId())
        fail(inLogFile(finding(Cause::LogDamaged, "Its current snapshot is not among its snapshots."),
                       metadataPath(file_)));
      return current;
    }
    const JsonValue chosen = metadata_->snapshot(choice.time ? metadata_->idAt(*choice.time) : choice.id);
    if (chosen) return chosen;
    fail(Cause::BadQuery, "The table has no snapshot ",
         choice.time ? "from " + timeText(*choice.time) + " or before" : std::to_string(*choice.id), ". ",
         describeVersions());
  }

  Task<Snapshot> rebuild(JsonValue chosen, bool salvage) {
    const std::optional<int64_t> id = chosen["snapshot-id"].integer();
    const bool isNewest = id == metadata_->currentId();
    Snapshot snapshot{{TableFormat::Iceberg, id, isNewest, metadataPath(file_)},
                      metadata_->schema(isNewest ? JsonValue() : chosen).text(),
                      std::string(metadata_->nameMapping())};
    snapshot.salvage = salvage;
    const TableSchema schema = parseIcebergSchema(snapshot.schema, snapshot.mapping);
    if (!chosen) co_return snapshot;

    const std::vector<ManifestRef> manifests = co_await listManifests(folder(), *metadata_, chosen);
    std::vector<ManifestEntry> data = co_await readManifests(folder(), *metadata_, manifests);
    std::vector<ManifestEntry> deletes;
    for (const ManifestEntry& entry : data) {
      folder().want(entry.path, entry.size);
      if (entry.content != Content::Data) deletes.push_back(entry);
    }
    std::erase_if(data, [](const ManifestEntry& entry) { return entry.content != Content::Data; });
    snapshot.files.reserve(data.size());
    for (const ManifestEntry& entry : data) snapshot.files.push_back(dataFileOf(entry, schema, folder()));
    const DeleteContext context{folder(), *metadata_, keys_, data, deletes};
    co_await applyDeletes(context, snapshot);
    co_return snapshot;
  }

  /// Most of a snapshot's manifests are its parent's too, and are `seen` by then.
  Task<> surveySnapshot(int position, std::set<std::string>& seen, Survey& survey) {
    std::vector<ManifestRef> manifests = co_await listManifests(folder(), *metadata_, metadata_->snapshots()[position]);
    std::erase_if(manifests, [&](const ManifestRef& manifest) { return !seen.insert(manifest.path).second; });
    for (const ManifestEntry& entry : co_await readManifests(folder(), *metadata_, manifests))
      survey.noteUse(folder().find(entry.path), position);
  }

  std::vector<int> candidates_;
  Keys keys_;
  /// The candidate that `metadata_` is from.
  size_t file_ = 0;
  std::optional<IcebergMetadata> metadata_;
  std::optional<Survey> survey_;
};

}  // namespace

std::shared_ptr<Log> findIcebergLog(const std::shared_ptr<const TableFolder>& folder,
                                    const std::optional<std::string>& entry, const Keys& keys) {
  std::vector<int> candidates;
  for (int file = 0; file < folder->size(); ++file) {
    if (entry ? folder->path(file) == *entry : isMetadataFile(folder->path(file))) candidates.push_back(file);
  }
  compactSort(candidates,
              [&](int file) { return std::pair(metadataNumber(folder->path(file)), Bytes(folder->path(file))); });
  std::ranges::reverse(candidates);
  return candidates.empty() ? nullptr : std::make_shared<IcebergLog>(folder, std::move(candidates), keys);
}

}  // namespace floorplan::lake
