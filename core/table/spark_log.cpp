#include "table/spark_log.h"

#include <charconv>
#include <ranges>
#include <utility>

#include "base/json_value.h"
#include "table/folder.h"

namespace floorplan {
namespace {

constexpr Bytes kLogFolder = "_spark_metadata/";

Bytes fileNameOf(Bytes path) { return path.substr(path.rfind('/') + 1); }

/// The folder of the log that `path` is in.
std::optional<Bytes> folderOfLog(Bytes path) {
  Bytes folder = path.substr(0, path.size() - fileNameOf(path).size());
  if (!folder.ends_with(kLogFolder)) return std::nullopt;
  folder.remove_suffix(kLogFolder.size());
  return folder.empty() || folder.ends_with('/') ? std::optional(folder) : std::nullopt;
}

}  // namespace

std::optional<SparkLog> findSparkLog(std::span<const std::string> paths) {
  std::optional<SparkLog> log;
  std::map<int64_t, int> batches;
  int64_t first = 0;
  for (int i = 0; std::cmp_less(i, paths.size()); ++i) {
    const std::optional<Bytes> folder = folderOfLog(paths[i]);
    if (!folder) continue;
    if (log && log->folder != *folder)
      fail(Cause::TableFormat, "This folder holds the output of several Spark streams, each with a log of its own.");
    log = SparkLog{std::string(*folder)};
    const Bytes name = fileNameOf(paths[i]);
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    const Bytes suffix = name.substr(end - name.data());
    if (error != std::errc() || (!suffix.empty() && suffix != ".compact")) continue;
    if (!suffix.empty()) first = std::max<int64_t>(first, number);
    if (!suffix.empty() || !batches.contains(number)) batches[number] = i;
  }
  for (auto batch = batches.lower_bound(first); batch != batches.end(); ++batch, ++first) {
    if (batch->first != first)
      fail(Cause::LogDamaged, "The Spark stream's log lacks batch ", std::to_string(first),
           ", so its files are not all known.");
    log->batches.push_back(batch->second);
  }
  return log;
}

void CommittedFiles::addBatch(Bytes path, Bytes contents) {
  const auto reject = [&] { fail(Cause::LogDamaged, path, " is not a batch of a Spark stream's log."); };
  if (!contents.starts_with("v1")) reject();
  for (const auto line : std::views::split(contents, '\n') | std::views::drop(1)) {
    if (Bytes(line).find_first_not_of(" \r") == Bytes::npos) continue;
    const JsonDocument entry{Bytes(line)};
    const std::optional<Bytes> uri = entry.root()["path"].string();
    if (!uri) reject();
    const std::string file = percentDecoded(*uri);
    const auto [begin, end] = paths_.equal_range(fileNameOf(file));
    const auto known = std::find_if(begin, end, [&](const auto& other) { return other.second == file; });
    if (known != end) paths_.erase(known);
    if (entry.root()["action"].string() != "delete") paths_.emplace(fileNameOf(file), file);
  }
}

bool CommittedFiles::claim(Bytes path) {
  const auto [begin, end] = paths_.equal_range(fileNameOf(path));
  const std::string ending = message("/", path);
  const auto found = std::find_if(begin, end, [&](const auto& file) { return file.second.ends_with(ending); });
  if (found == end) return false;
  paths_.erase(found);
  return true;
}

std::vector<std::string> CommittedFiles::unclaimed() const {
  std::vector<std::string> paths;
  for (const auto& [name, path] : paths_) paths.push_back(name);
  return paths;
}

}  // namespace floorplan
