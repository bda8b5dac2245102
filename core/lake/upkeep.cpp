#include "lake/upkeep.h"

#include "base/compact_sort.h"
#include "table/folder.h"

namespace floorplan::lake {
namespace {

bool isDelta(const Snapshot& snapshot) { return snapshot.version.format == TableFormat::Delta; }

void adviseOnSmallFiles(const Snapshot& snapshot, std::vector<TableAdvice>& advice) {
  constexpr int64_t kManyFiles = 20;
  constexpr int64_t kSmallFile = 4 * kMiB;
  const int64_t files = std::ssize(snapshot.files);
  int64_t size = 0;
  for (const DataFile& file : snapshot.files) size += file.loggedSize;
  if (files < kManyFiles || size / files >= kSmallFile) return;
  advice.push_back({"small-files", "The files are small",
                    message("The table's ", files, " files average ", ByteSize{size / files},
                            ", and a scan opens each one and reads its footer."),
                    isDelta(snapshot) ? "Run OPTIMIZE, and partition by fewer values if need be."
                                      : "Run rewrite_data_files, and partition by fewer values if need be."});
}

void adviseOnDeletes(const Snapshot& snapshot, std::vector<TableAdvice>& advice) {
  constexpr int64_t kManyDeleteFiles = 100;
  int64_t stored = 0;
  int64_t deleted = 0;
  for (const DataFile& file : snapshot.files) {
    stored += file.rows.value_or(0);
    deleted += file.deletedCount();
  }
  if (deleted == 0 || (deleted < stored / 10 && std::ssize(snapshot.deleteFiles) < kManyDeleteFiles)) return;
  advice.push_back({"piled-up-deletes", "Deletes have piled up",
                    message("Of the ", Counted{stored, "row"}, " in the table's files, ", Percent{deleted, stored},
                            " are deleted. Every scan reads them, and the lists of them, only to leave them out."),
                    isDelta(snapshot)
                        ? "Run REORG TABLE … APPLY (PURGE), which writes those files again."
                        : "Run rewrite_data_files with a delete-file-threshold, which writes those files again."});
}

void adviseOnStrays(const Snapshot& snapshot, std::span<const StoredFile> stored, std::vector<TableAdvice>& advice) {
  int64_t files = 0;
  int64_t size = 0;
  for (const StoredFile& file : stored) {
    files += file.state == FileState::Unreferenced ? 1 : 0;
    size += file.state == FileState::Unreferenced ? file.size : 0;
  }
  if (size == 0) return;
  advice.push_back(
      {"unused-files", "Some files belong to no version",
       message("No version in the log uses ", Counted{files, "file"}, " of ", ByteSize{size},
               ". Such files are left by failed writes and by expired versions, or are being written now."),
       isDelta(snapshot) ? "Run VACUUM." : "Run remove_orphan_files."});
}

}  // namespace

Names namesOf(FileState) {
  static constexpr std::string_view kNames[] = {"live", "missing", "removed", "later", "unreferenced", "unknown"};
  return kNames;
}

Task<std::vector<StoredFile>> listStoredFiles(const DataFiles& files) {
  Log& log = *files.origin;
  const Survey survey = co_await log.survey();
  const std::vector<VersionInfo> versions = co_await log.history();
  const auto open = std::ranges::find(versions, files.version().id, &VersionInfo::id) - versions.begin();
  const TableFolder& folder = log.folder();
  std::vector<StoredFile> stored;
  std::vector<bool> isListed(folder.size());
  for (int32_t position = 0; const DataFile& file : files.snapshot().files) {
    stored.push_back({file.path, file.source ? file.source->size : 0,
                      file.source ? FileState::Live : FileState::Missing, position++});
    if (file.source) isListed[file.source->id] = true;
  }
  for (const int id : files.snapshot().deleteFiles) {
    stored.push_back({folder.path(id), folder.source(id).size, FileState::Live});
    isListed[id] = true;
  }
  const FileState unused = survey.knowsEveryUse() ? FileState::Unreferenced : FileState::Unknown;
  for (int id = 0; id < folder.size(); ++id) {
    const std::optional<int> first = survey.firstUse[id];
    if (isListed[id] || (!first && (log.owns(folder.path(id)) || isHiddenPath(folder.path(id))))) continue;
    stored.push_back({folder.path(id), folder.source(id).size,
                      !first          ? unused
                      : *first > open ? FileState::Later
                                      : FileState::Removed});
  }
  const auto others = std::span(stored).subspan(files.snapshot().files.size());
  compactSort(others, [](const StoredFile& file) { return std::pair(file.state, file.path); });
  co_return stored;
}

Task<std::vector<TableAdvice>> adviseOnUpkeep(const DataFiles& files) {
  std::vector<TableAdvice> advice;
  adviseOnSmallFiles(files.snapshot(), advice);
  adviseOnDeletes(files.snapshot(), advice);
  adviseOnStrays(files.snapshot(), co_await listStoredFiles(files), advice);
  co_return advice;
}

}  // namespace floorplan::lake
