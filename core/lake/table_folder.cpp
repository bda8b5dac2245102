#include "lake/table_folder.h"

#include "base/limits.h"
#include "table/folder.h"

namespace floorplan::lake {
namespace {

bool isOutside(Bytes path) {
  return path.starts_with('/') || path.contains(":/") || std::ranges::contains(namesIn(path), "..");
}

Task<> readWhole(SourceRef file, SharedBytes& bytes) { bytes = co_await file.open()->read({0, file.size}); }

}  // namespace

TableFolder::TableFolder(std::string name, std::vector<InputFile> files, bool isListed)
    : name_(std::move(name)), files_(std::move(files)), isListed_(isListed) {
  ids_.reserve(files_.size());
  for (int id = 0; id < size(); ++id) ids_.emplace(path(id), id);
}

std::optional<int> TableFolder::find(Bytes path) const {
  const auto found = ids_.find(path);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

int TableFolder::require(Bytes path, Bytes what) const {
  want(path);
  const std::optional<int> id = find(path);
  if (!id) fail(missingFile(path, what));
  return *id;
}

void TableFolder::want(Bytes path, std::optional<int64_t> size) const {
  if (!isListed_ && !isOutside(path) && !find(path)) wanted_.emplace(path, size);
}

std::vector<WantedFile> TableFolder::wanted() const {
  std::vector<WantedFile> files;
  for (const auto& [path, size] : wanted_) files.push_back({path, size});
  return files;
}

Task<> TableFolder::readEach(std::vector<int> ids, std::function<void(size_t, Bytes)> use) const {
  constexpr size_t kMostFiles = 256;
  constexpr int64_t kBudget = 32 * kMiB;
  for (size_t first = 0; first < ids.size();) {
    std::deque<SharedBytes> contents;
    Tasks reads;
    for (int64_t bytes = 0; first + reads.size() < ids.size() && reads.size() < kMostFiles && bytes < kBudget;) {
      const SourceRef file = source(ids[first + reads.size()]);
      if (file.size > limits::kLogFileBytes)
        fail(Cause::TooLarge, path(file.id), " is over the limit of ", ByteSize{limits::kLogFileBytes},
             " for a log's file.");
      bytes += file.size;
      reads.push_back(readWhole(file, contents.emplace_back()));
    }
    co_await whenAll(std::move(reads));
    for (; !contents.empty(); contents.pop_front(), ++first) {
      const Result<void> used = attempt([&] { use(first, contents.front().view); });
      if (!used) fail(inLogFile(used.error(), path(ids[first])));
      co_await yieldToHost();
    }
  }
}

Finding missingFile(Bytes path, Bytes what) {
  Finding missing = finding(Cause::MissingFile, "The table's log names ", what, ", ", path,
                            isOutside(path) ? ", which is outside the table's folder." : ", which the folder lacks.");
  missing.file = path;
  if (isOutside(path)) missing.advising("Floorplan reads nothing outside the folder. Open that file by itself.");
  return missing;
}

Finding inLogFile(Finding finding, Bytes path) {
  if (finding.cause == Cause::MissingFile) return finding;
  const bool isDamage = finding.isDamage() && finding.cause != Cause::Io;
  Finding placed(isDamage ? Cause::LogDamaged : finding.cause,
                 finding.message.starts_with(path) ? finding.message
                                                   : message(path, isDamage ? " is damaged: " : ": ", finding.message));
  // The message now goes on from the path, in the middle of a sentence.
  const size_t reason = placed.message.find(": It", path.size());
  if (reason != Bytes::npos) placed.message[reason + 2] = 'i';
  if (!placed.message.ends_with('.')) placed.message += '.';
  placed.file = path;
  placed.start = finding.start;
  placed.end = finding.end;
  return placed;
}

}  // namespace floorplan::lake
