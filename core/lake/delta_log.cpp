#include "lake/delta_log.h"

#include "lake/delta_checkpoint.h"
#include "lake/delta_history.h"
#include "lake/delta_state.h"

namespace floorplan::lake {
namespace {

/// "0 to 9 and 12"
std::string describeVersions(std::span<const int64_t> versions) {
  std::vector<std::string> spans;
  for (size_t first = 0, last = 0; first < versions.size(); first = ++last) {
    while (last + 1 < versions.size() && versions[last + 1] - 1 == versions[last]) ++last;
    spans.push_back(std::to_string(versions[first]) + (last > first ? " to " + std::to_string(versions[last]) : ""));
  }
  return spans.empty() ? "none" : listed(spans);
}

class DeltaLog final : public Log {
 public:
  explicit DeltaLog(const std::shared_ptr<const TableFolder>& folder) : Log(folder), listing_(*folder) {}

  Task<Snapshot> read(VersionChoice choice, bool salvage, Findings& findings) override {
    if (!listing_.newest()) fail(Cause::LogDamaged, "The table's _delta_log has no commit and no checkpoint.");
    const int64_t newest = *listing_.newest();
    if (choice.time) choice.id = co_await versionAt(*choice.time);
    if (choice.id && !listing_.canRebuild(*choice.id)) {
      fail(Cause::BadQuery, "The table has no version ", std::to_string(*choice.id),
           " that can be rebuilt. Those that can are ", describeVersions(listing_.versions()), ".");
    }
    Result<Snapshot> snapshot = co_await attempt(rebuild(choice.id.value_or(newest)));
    if (!snapshot && salvage) snapshot = co_await rebuildOlder(choice.id.value_or(newest), snapshot.error(), findings);
    if (!snapshot) fail(snapshot.error());
    snapshot->salvage = salvage;
    snapshot->version.isNewest = snapshot->version.id == newest;
    co_return std::move(*snapshot);
  }

  Task<std::vector<VersionInfo>> history() override {
    co_await replayAll();
    co_return history_->versions;
  }

  Task<Survey> survey() override {
    co_await replayAll();
    history_->survey.isPartial = !damaged_.empty();
    co_return history_->survey;
  }

  /// A table may keep Iceberg's metadata beside its own.
  bool owns(Bytes path) const override { return path.starts_with(kDeltaLog) || path.starts_with("metadata/"); }

 private:
  Task<> replayAll() {
    if (!history_) history_ = co_await readDeltaHistory(folder(), listing_);
  }

  Task<int64_t> versionAt(int64_t time) {
    co_await replayAll();
    const std::vector<VersionInfo>& versions = history_->versions;
    const auto later = std::ranges::find_if(versions, [&](const VersionInfo& info) { return info.time > time; });
    if (later == versions.begin()) {
      fail(Cause::BadQuery, "The table has no version from ", timeText(time),
           " or before. Those that can be rebuilt are ", describeVersions(listing_.versions()),
           versions.empty() ? "" : ", from " + timeText(*later->time) + " on", ".");
    }
    if (!std::prev(later)->time)
      fail(Cause::BadQuery, "Version ", std::to_string(std::prev(later)->id),
           " does not record its time, so choose a version by its number.");
    co_return std::prev(later)->id;
  }

  Finding describeGap(int64_t version) const {
    while (listing_.commits().contains(version)) --version;
    return finding(Cause::LogDamaged, "The table's log lacks the commit of version ", std::to_string(version),
                   ", and has no checkpoint after it.");
  }

  Task<Snapshot> rebuild(int64_t version) {
    if (!listing_.canRebuild(version)) fail(describeGap(version));
    const DeltaListing::Segment segment = listing_.segment(version);
    DeltaState state;
    state.apply(co_await readCheckpoint(folder(), segment.checkpoint));
    co_await folder().readEach(segment.commits, [&](size_t, Bytes text) { state.apply(parseActions(text)); });
    Snapshot snapshot = std::move(state).snapshot(folder());
    snapshot.version = {TableFormat::Delta, version};
    co_return snapshot;
  }

  /// Leaves out one damaged file after another. Commits may still rebuild the very version whose checkpoint is damaged.
  Task<Result<Snapshot>> rebuildOlder(int64_t wanted, Finding first, Findings& findings) {
    constexpr int kMostTries = 20;
    Finding failure = first;
    for (int tries = 0; tries < kMostTries && olderVersionMayHelp(failure); ++tries) {
      if (const std::optional<int> file = folder().find(failure.file.value_or("")))
        damaged_.insert(*file);
      else if (listing_.canRebuild(wanted))
        damaged_.insert_range(listing_.segment(wanted).checkpoint);
      listing_ = DeltaListing(folder(), damaged_);
      history_.reset();
      const std::vector<int64_t> versions = listing_.versions();
      const auto after = std::ranges::upper_bound(versions, wanted);
      if (after == versions.begin()) break;
      Result<Snapshot> snapshot = co_await attempt(rebuild(wanted = *std::prev(after)));
      if (snapshot) {
        findings.push_back(settledFor(first, snapshot->version));
        co_return snapshot;
      }
      failure = snapshot.error();
    }
    co_return std::unexpected(first);
  }

  DeltaListing listing_;
  /// The files of the log that salvage has left out.
  std::set<int> damaged_;
  std::optional<DeltaHistory> history_;
};

}  // namespace

std::shared_ptr<Log> findDeltaLog(const std::shared_ptr<const TableFolder>& folder) {
  for (int file = 0; file < folder->size(); ++file) {
    if (folder->path(file).starts_with(kDeltaLog)) return std::make_shared<DeltaLog>(folder);
  }
  return nullptr;
}

}  // namespace floorplan::lake
