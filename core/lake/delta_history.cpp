#include "lake/delta_history.h"

#include "lake/delta_checkpoint.h"
#include "lake/delta_state.h"
#include "lake/delta_statistics.h"

namespace floorplan::lake {
namespace {

/// A total is unknown once one of its terms is.
void addTo(Nullable<int64_t>& total, std::optional<int64_t> term) {
  total = total && term ? std::optional(*total + *term) : std::nullopt;
}

int64_t deletedIn(const FileAction& action) { return action.vector ? action.vector->cardinality : 0; }

/// `known` is the `add` of a file that is removed, since a `remove` need not repeat its size and statistics.
void countFile(Change& change, const FileAction& action, const FileAction* known) {
  const std::optional<int64_t> rows = deltaRowCount((known ? *known : action).statistics);
  addTo(change.files, 1);
  addTo(change.rows, rows.transform([&](int64_t stored) { return stored - deletedIn(action); }));
  addTo(change.bytes, known ? known->size : action.size);
}

void countChanges(const Actions& commit, const DeltaState& before, VersionInfo& info) {
  info.added.files = info.added.rows = info.added.bytes = 0;
  info.removed = info.added;
  std::set<Bytes> added;
  for (const FileAction& action : commit.adds) {
    added.insert(action.path);
    const FileAction* old = before.find(action.path);
    // A file that stays, with another deletion vector, changes only in its rows.
    const int64_t deleted = old ? deletedIn(action) - deletedIn(*old) : 0;
    if (old)
      addTo((deleted > 0 ? info.removed : info.added).rows, std::abs(deleted));
    else
      countFile(info.added, action, nullptr);
  }
  for (const FileAction& action : commit.removes) {
    if (!added.contains(action.path)) countFile(info.removed, action, before.find(action.path));
  }
}

class Replay {
 public:
  Replay(const TableFolder& folder, const DeltaListing& listing) : folder_(folder), listing_(listing) {
    for (const int64_t version : listing.versions()) history_.versions.push_back({version});
    history_.survey.firstUse.resize(folder.size());
  }

  Task<DeltaHistory> run() {
    std::vector<int64_t> batch;
    for (const VersionInfo& info : history_.versions) {
      const bool hasCommit = listing_.commits().contains(info.id);
      if (hasCommit) batch.push_back(info.id);
      if (hasCommit && (info.id == 0 || listing_.canRebuild(info.id - 1))) continue;
      // The commits before this version are gone, so its state comes from its own segment.
      co_await replay(std::exchange(batch, {}));
      if (const Result<void> read = co_await attempt(restart(info.id)); !read) warn(read.error());
    }
    co_await replay(std::move(batch));
    // Commits from before the first version can no longer be replayed, but their files are not strays.
    std::vector<int64_t> others;
    for (const auto& [version, file] : listing_.commits()) {
      if (!listing_.canRebuild(version)) others.push_back(version);
    }
    co_await replay(std::move(others));
    co_return std::move(history_);
  }

 private:
  void warn(Finding failure) { history_.survey.findings.push_back(std::move(failure.as(Severity::Warning))); }

  int positionOf(int64_t version) const {
    return static_cast<int>(std::ranges::lower_bound(history_.versions, version, {}, &VersionInfo::id) -
                            history_.versions.begin());
  }

  void noteUses(const Actions& actions, int position) {
    const auto note = [&](Bytes path) { history_.survey.noteUse(findDeltaFile(folder_, path), position); };
    for (const auto* list : {&actions.adds, &actions.removes}) {
      for (const FileAction& action : *list) {
        note(action.path);
        if (const auto path = action.vector ? action.vector->path() : std::nullopt) note(*path);
      }
    }
    for (const std::string& path : actions.changeFiles) note(path);
  }

  Task<> restart(int64_t version) {
    const DeltaListing::Segment segment = listing_.segment(version);
    const auto apply = [&](Actions actions) {
      noteUses(actions, positionOf(version));
      state_.apply(std::move(actions));
    };
    state_ = DeltaState();
    apply(co_await readCheckpoint(folder_, segment.checkpoint));
    co_await folder_.readEach(segment.commits, [&](size_t, Bytes text) { apply(parseActions(text)); });
  }

  void applyCommit(int64_t version, Actions commit) {
    noteUses(commit, positionOf(version));
    if (!listing_.canRebuild(version)) return;
    VersionInfo& info = history_.versions[positionOf(version)];
    info.time = commit.time;
    info.operation = commit.operation;
    countChanges(commit, state_, info);
    state_.apply(std::move(commit));
  }

  Task<> replay(std::vector<int64_t> versions) {
    std::vector<int> files;
    for (const int64_t version : versions) files.push_back(listing_.commits().at(version));
    co_await folder_.readEach(files, [&](size_t i, Bytes text) {
      const Result<void> applied = attempt([&] { applyCommit(versions[i], parseActions(text)); });
      if (!applied) warn(inLogFile(applied.error(), folder_.path(files[i])));
    });
  }

  const TableFolder& folder_;
  const DeltaListing& listing_;
  DeltaState state_;
  DeltaHistory history_;
};

}  // namespace

Task<DeltaHistory> readDeltaHistory(const TableFolder& folder, const DeltaListing& listing) {
  co_return co_await Replay(folder, listing).run();
}

}  // namespace floorplan::lake
