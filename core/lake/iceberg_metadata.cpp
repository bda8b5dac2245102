#include "lake/iceberg_metadata.h"

#include <charconv>

#include "base/compact_sort.h"
#include "base/limits.h"
#include "lake/unpack.h"

namespace floorplan::lake {
namespace {

JsonDocument parseJson(Bytes bytes) {
  if (!bytes.starts_with("\x1f\x8b")) return JsonDocument(bytes);
  return JsonDocument(unpackAll(*makeDecompressor(Codec::Gzip), bytes, limits::kLogFileBytes).view());
}

JsonValue withId(JsonValue list, Bytes key, std::optional<int64_t> id) {
  for (const JsonValue item : list.items()) {
    if (id && item[key].integer() == id) return item;
  }
  return JsonValue();
}

/// A location without its scheme, since one store goes by several: s3 and s3a, or none at all.
struct Location {
  Bytes authority;
  Bytes path;

  explicit Location(Bytes text) : path(text) {
    const size_t colon = text.find(":/");
    if (colon != Bytes::npos && colon < text.find('/')) path.remove_prefix(colon + 1);
    if (path.starts_with("//")) {
      authority = path.substr(2, path.find('/', 2) - 2);
      path.remove_prefix(2 + authority.size());
    }
    while (path.starts_with("./")) path.remove_prefix(2);
    while (path.ends_with('/')) path.remove_suffix(1);
  }
};

/// A summary leaves out the counts that are zero. One without totals may have left out any.
std::optional<int64_t> summaryCount(JsonValue summary, Bytes key) {
  const std::optional<Bytes> text = summary[key].string();
  if (!text) return summary["total-records"] ? std::optional<int64_t>(0) : std::nullopt;
  int64_t count = -1;
  std::from_chars(text->data(), text->data() + text->size(), count);
  return saneCount(count);
}

std::optional<int64_t> removedRows(JsonValue summary) {
  const auto count = [&](Bytes key) { return summaryCount(summary, key).value_or(0); };
  // Only the data says how many rows an equality delete matches.
  if (!summaryCount(summary, "deleted-records") || count("added-equality-deletes") > 0) return std::nullopt;
  return std::max<int64_t>(
      count("deleted-records") + count("added-position-deletes") - count("removed-position-deletes"), 0);
}

}  // namespace

IcebergMetadata::IcebergMetadata(Bytes bytes) : document_(parseJson(bytes)), snapshots_(root()["snapshots"].items()) {
  constexpr int64_t kNewestFormat = 3;
  const std::optional<int64_t> format = root()["format-version"].integer();
  if (!format) fail(Cause::LogDamaged, root() ? "It has no format-version." : "It is not whole JSON.");
  if (*format > kNewestFormat)
    fail(Cause::Unsupported, "The table has Iceberg format version ", *format, ". Floorplan reads up to version ",
         kNewestFormat, ".");
  for (const JsonValue snapshot : snapshots_) {
    if (!snapshot["snapshot-id"].integer()) fail(Cause::LogDamaged, "It has a snapshot without an id.");
  }
  compactSort(snapshots_, [](JsonValue snapshot) {
    return std::pair(snapshot["sequence-number"].integer().value_or(0), snapshot["timestamp-ms"].integer().value_or(0));
  });
}

JsonValue IcebergMetadata::snapshot(std::optional<int64_t> id) const {
  return withId(root()["snapshots"], "snapshot-id", id);
}

std::optional<int64_t> IcebergMetadata::currentId() const {
  const std::optional<int64_t> id = root()["current-snapshot-id"].integer();
  return id == -1 ? std::nullopt : id;
}

std::optional<int64_t> IcebergMetadata::idAt(int64_t time) const {
  const std::vector<JsonValue> log = root()["snapshot-log"].items();
  std::optional<int64_t> id;
  for (const JsonValue entry : log.empty() ? snapshots_ : log) {
    if (entry["timestamp-ms"].integer().value_or(INT64_MAX) <= time) id = entry["snapshot-id"].integer();
  }
  return id;
}

JsonValue IcebergMetadata::schema(JsonValue snapshot) const {
  for (const JsonValue id : {snapshot["schema-id"], root()["current-schema-id"]}) {
    if (const JsonValue found = withId(root()["schemas"], "schema-id", id.integer())) return found;
  }
  return root()["schema"];
}

std::vector<JsonValue> IcebergMetadata::schemas() const {
  std::vector<JsonValue> all = root()["schemas"].items();
  std::ranges::reverse(all);
  return all;
}

Bytes IcebergMetadata::nameMapping() const {
  return root()["properties"]["schema.name-mapping.default"].string().value_or("");
}

std::vector<JsonValue> IcebergMetadata::partitionFields(int64_t spec) const {
  if (!root()["partition-specs"]) return root()["partition-spec"].items();
  const JsonValue found = withId(root()["partition-specs"], "spec-id", spec);
  if (!found) fail(Cause::LogDamaged, "It has files of partition spec ", spec, ", which the table lacks.");
  return found["fields"].items();
}

Bytes IcebergMetadata::relative(Bytes location) const {
  const Location table(root()["location"].string().value_or(""));
  Location file(location);
  const bool isSameStore = table.authority == file.authority || table.authority.empty() || file.authority.empty();
  if (!isSameStore || !file.path.starts_with(table.path) || !file.path.substr(table.path.size()).starts_with('/'))
    return location;
  file.path.remove_prefix(table.path.size());
  while (file.path.starts_with('/')) file.path.remove_prefix(1);
  return file.path;
}

VersionInfo describeSnapshot(JsonValue snapshot) {
  const JsonValue summary = snapshot["summary"];
  VersionInfo info{*snapshot["snapshot-id"].integer(), snapshot["timestamp-ms"].integer()};
  info.operation = summary["operation"].string();
  info.added.files = summaryCount(summary, "added-data-files");
  info.added.rows = summaryCount(summary, "added-records");
  info.removed.files = summaryCount(summary, "deleted-data-files");
  info.removed.rows = removedRows(summary);
  if (summary["total-files-size"]) {
    info.added.bytes = summaryCount(summary, "added-files-size");
    info.removed.bytes = summaryCount(summary, "removed-files-size");
  }
  return info;
}

bool isMetadataFile(Bytes path) {
  constexpr Bytes kFolder = "metadata/";
  return path.starts_with(kFolder) && path.rfind('/') < kFolder.size() &&
         !path.substr(kFolder.size()).starts_with('.') &&
         (path.ends_with(".metadata.json") || path.ends_with(".metadata.json.gz"));
}

int64_t metadataNumber(Bytes path) {
  Bytes name = path.substr(path.rfind('/') + 1);
  if (name.starts_with('v')) name.remove_prefix(1);
  int64_t number = -1;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc() && (*end == '-' || *end == '.') ? number : -1;
}

}  // namespace floorplan::lake
