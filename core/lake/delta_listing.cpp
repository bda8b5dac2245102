#include "lake/delta_listing.h"

#include <charconv>
#include <ranges>

namespace floorplan::lake {
namespace {

std::optional<int64_t> numberOf(Bytes digits) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size() && number >= 0 ? std::optional(number)
                                                                                     : std::nullopt;
}

}  // namespace

DeltaListing::DeltaListing(const TableFolder& folder, const std::set<int>& ignored) {
  for (int file = 0; file < folder.size(); ++file) {
    const Bytes path = folder.path(file);
    if (!path.starts_with(kDeltaLog) || ignored.contains(file)) continue;
    std::vector<Bytes> words;
    for (const auto word : std::views::split(path.substr(kDeltaLog.size()), '.')) words.emplace_back(word);
    const std::optional<int64_t> version = words.size() > 1 ? numberOf(words[0]) : std::nullopt;
    // A writer that fails may leave an empty checkpoint, which other readers pass over too.
    if (version && (words[1] != "checkpoint" || folder.source(file).size > 0))
      note(file, *version, std::span(words).subspan(1));
  }
  for (const auto& [key, parts] : checkpoints_) {
    if (std::cmp_not_equal(parts.size(), key.second) || routes_.contains(key.first)) continue;
    std::ranges::copy(parts | std::views::values, std::back_inserter(routes_[key.first].files));
    newest_ = std::max(newest_, std::optional(key.first));
  }
  // A version's own commit is tried first, since compacted logs are met that were never reconciled.
  for (const auto& [versions, file] : steps_) {
    const int64_t last = versions.first;
    const int64_t first = last - versions.second;
    if (first == 0 || routes_.contains(first - 1)) routes_.try_emplace(last, first - 1, std::vector{file});
    newest_ = std::max(newest_, std::optional(last));
  }
}

void DeltaListing::note(int file, int64_t version, std::span<const Bytes> suffixes) {
  const bool isJson = suffixes.back() == "json";
  if (suffixes.size() == 1 && isJson) steps_[{version, 0}] = commits_[version] = file;
  if (suffixes.size() == 3 && isJson && suffixes[1] == "compacted" && numberOf(suffixes[0]) > version)
    steps_[{*numberOf(suffixes[0]), *numberOf(suffixes[0]) - version}] = file;
  if (suffixes[0] != "checkpoint" || (!isJson && suffixes.back() != "parquet")) return;
  if (suffixes.size() <= 3) checkpoints_[{version, 1}][1] = file;
  if (suffixes.size() != 4 || isJson) return;
  const std::optional<int64_t> part = numberOf(suffixes[1]);
  const std::optional<int64_t> parts = numberOf(suffixes[2]);
  if (part >= 1 && part <= parts) checkpoints_[{version, *parts}][*part] = file;
}

std::vector<int64_t> DeltaListing::versions() const {
  return routes_ | std::views::keys | std::ranges::to<std::vector>();
}

DeltaListing::Segment DeltaListing::segment(int64_t version) const {
  Segment segment;
  for (std::optional<int64_t> at = version; at >= 0;) {
    const Route& route = routes_.at(*at);
    if (route.from)
      segment.commits.push_back(route.files[0]);
    else
      segment.checkpoint = route.files;
    at = route.from;
  }
  std::ranges::reverse(segment.commits);
  return segment;
}

}  // namespace floorplan::lake
