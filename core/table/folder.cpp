#include "table/folder.h"

#include <map>
#include <ranges>

#include "base/finding.h"
#include "base/text.h"

namespace floorplan {
namespace {

bool isHidden(Bytes name) { return name.starts_with('.') || (name.starts_with('_') && !name.contains('=')); }

/// Fails if the path is that of a table's log, which only the folder of a Delta or Iceberg table itself is opened by.
void refuseLog(Bytes path) {
  const std::vector<Bytes> names = namesIn(path);
  for (size_t i = 0; i + 1 < names.size(); ++i) {
    const bool isDelta = names[i] == "_delta_log";
    if (isDelta || (names[i] == "metadata" && names.back().contains(".metadata.json"))) {
      fail(finding(Cause::TableFormat, "This folder holds ", isDelta ? "a Delta" : "an Iceberg", " table (it has ",
                   path, "). Its log decides which files and rows count, so the files together are not a table.")
               .advising("Open the table's own folder."));
    }
    const bool isHudi = names[i] == ".hoodie";
    if (isHudi || (names[i] == "snapshot" && (names.back().starts_with("snapshot-") || names.back() == "LATEST") &&
                   !names.back().contains('.'))) {
      fail(Cause::TableFormat, "This folder is ", isHudi ? "a Hudi" : "a Paimon", " table (it has ", path,
           "). Its log decides which files and rows count, so its files together are not the table.");
    }
    if (isHidden(names[i])) break;
  }
}

/// Compares as the path does naturally: each run of digits becomes its length, then itself.
std::string naturalKey(Bytes path) {
  std::string key;
  key.reserve(path.size() + 8);
  while (!path.empty()) {
    const size_t digits = std::ranges::find_if_not(path, isDigit) - path.begin();
    if (digits == 0) {
      key += path[0] == '/' ? '\0' : path[0];
    } else {
      const Bytes number = path.substr(0, digits).substr(std::min(path.find_first_not_of('0'), digits));
      (key += {'0', static_cast<char>(std::min<size_t>(number.size(), 255))}) += number;
    }
    path.remove_prefix(std::max<size_t>(digits, 1));
  }
  return key;
}

}  // namespace

std::vector<Bytes> namesIn(Bytes path) {
  std::vector<Bytes> names;
  names.reserve(std::ranges::count(path, '/') + 1);
  for (const auto name : std::views::split(path, '/')) names.emplace_back(name);
  return names;
}

std::string percentDecoded(Bytes text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto escaped = text[at] == '%' && at + 2 < text.size() ? fromHex(text.substr(at + 1, 2)) : std::nullopt;
    decoded += escaped ? escaped->front() : text[at];
    at += escaped ? 2 : 0;
  }
  return decoded;
}

bool isHiddenPath(Bytes path) { return std::ranges::any_of(namesIn(path), isHidden); }

std::vector<int> chooseDataFiles(std::span<const std::string> paths, bool ignoresLog) {
  std::multimap<std::pair<std::string, Bytes>, int> ordered;
  for (int i = 0; std::cmp_less(i, paths.size()); ++i) {
    if (!ignoresLog) refuseLog(paths[i]);
    if (!isHiddenPath(paths[i]) && (!ignoresLog || paths[i].ends_with(".parquet")))
      ordered.emplace(std::pair(naturalKey(paths[i]), Bytes(paths[i])), i);
  }
  std::vector<int> chosen;
  for (const auto& [key, index] : ordered) chosen.push_back(index);
  return chosen;
}

bool isNamedAsNoPart(Bytes path) {
  // Formats that hold rows, such as CSV and ORC, are not here: such a file may be a part that was written wrongly.
  constexpr Bytes kEndings[] = {"_$folder$", "readme", "license", "thumbs.db", ".md",  ".rst", ".txt", ".html", ".pdf",
                                ".json",     ".yaml",  ".yml",    ".toml",     ".xml", ".ini", ".log", ".crc",  ".md5",
                                ".sha256",   ".py",    ".ipynb",  ".sql",      ".sh",  ".png", ".jpg", ".svg"};
  const std::string lower = folded(path);
  return std::ranges::any_of(kEndings, [&](Bytes ending) { return lower.ends_with(ending); });
}

}  // namespace floorplan
