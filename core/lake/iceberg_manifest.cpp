#include "lake/iceberg_manifest.h"

#include <charconv>

#include "base/text.h"
#include "lake/iceberg_statistics.h"
#include "lake/values.h"

namespace floorplan::lake {
namespace {

struct PartitionField {
  int64_t id;
  /// Set for an identity partition.
  std::optional<int64_t> column;
  bool isVoid;
};

class EntryParser {
 public:
  EntryParser(const ManifestRef& manifest, int64_t spec, const IcebergMetadata& metadata)
      : manifest_(manifest), metadata_(metadata), spec_(spec) {
    // Version 1 did not record these ids, and gave them out in order.
    for (int64_t usualId = 1000; const JsonValue field : metadata.partitionFields(spec)) {
      const std::optional<Bytes> transform = field["transform"].string();
      fields_.push_back({field["field-id"].integer().value_or(usualId++),
                         transform == "identity" ? field["source-id"].integer() : std::nullopt, transform == "void"});
    }
  }

  ManifestEntry parse(const AvroRecord& record) const {
    const AvroRecord file = record["data_file"].record();
    const int64_t content = file["content"].integer().value_or(0);
    if (!file["file_path"].bytes()) fail(Cause::LogDamaged, "It has an entry without a file.");
    if (content < 0 || content > 2)
      fail(Cause::Unsupported, "It lists a kind of file that Floorplan does not know: ", content, ".");
    ManifestEntry entry{.content = static_cast<Content>(content),
                        .path = pathOf(file["file_path"]),
                        .format = folded(file["file_format"].bytes().value_or("")),
                        .size = saneCount(file["file_size_in_bytes"].integer()).value_or(0),
                        .rows = saneCount(file["record_count"].integer()),
                        .sequenceNumber = record["sequence_number"].integer().value_or(manifest_.sequenceNumber)};
    addPartition(file["partition"].record(), entry);
    if (entry.content == Content::Data)
      entry.statistics = packIcebergStatistics(file);
    else
      addScope(file, entry);
    return entry;
  }

 private:
  std::string pathOf(AvroValue location) const {
    return std::string(metadata_.relative(location.bytes().value_or("")));
  }

  void addPartition(const AvroRecord& partition, ManifestEntry& entry) const {
    for (size_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i].isVoid) continue;
      const AvroValue value = partition.field(fields_[i].id, i);
      // A partition's column may have been promoted since, so numbers are compared at their widest.
      const std::optional<std::string> bytes = value.singleValue();
      const std::string compared = value.integer() ? std::to_string(*value.integer()) : bytes.value_or("");
      entry.partitionKey += message(spec_, bytes ? ":" : "!", compared.size(), ":", compared);
      if (fields_[i].column) entry.identities.emplace_back(*fields_[i].column, bytes);
    }
  }

  void addScope(const AvroRecord& file, ManifestEntry& entry) const {
    for (const AvroValue id : file["equality_ids"].items()) entry.equalityIds.push_back(id.integer().value_or(-1));
    if (!file["referenced_data_file"].isNull()) entry.referencedFile = pathOf(file["referenced_data_file"]);
    entry.blob = Range{0, saneCount(file["content_size_in_bytes"].integer()).value_or(0)}.shifted(
        saneCount(file["content_offset"].integer()).value_or(0));
  }

  const ManifestRef& manifest_;
  const IcebergMetadata& metadata_;
  int64_t spec_;
  std::vector<PartitionField> fields_;
};

std::optional<int64_t> liveEntriesOf(const AvroRecord& manifest) {
  // Java's first versions had longer names for these.
  const auto count = [&](Bytes kind) {
    return saneCount(manifest[message(kind, "_files_count")].integer().or_else(
        [&] { return manifest[message(kind, "_data_files_count")].integer(); }));
  };
  return count("added") && count("existing") ? std::optional(*count("added") + *count("existing")) : std::nullopt;
}

}  // namespace

std::vector<ManifestRef> parseManifestList(Bytes bytes, const IcebergMetadata& metadata) {
  std::vector<ManifestRef> manifests;
  AvroFile(bytes).forEach([&](const AvroRecord& record) {
    const std::optional<Bytes> location = record["manifest_path"].bytes();
    if (!location) fail(Cause::LogDamaged, "It has an entry without a manifest.");
    manifests.push_back({std::string(metadata.relative(*location)), record["partition_spec_id"].integer(),
                         record["sequence_number"].integer().value_or(0), liveEntriesOf(record)});
    checkFileCount(manifests.size());
  });
  return manifests;
}

void parseManifest(Bytes bytes, const ManifestRef& manifest, const IcebergMetadata& metadata,
                   std::vector<ManifestEntry>& entries) {
  constexpr int64_t kDeleted = 2;
  const AvroFile file(bytes);
  const Bytes digits = file.metadata("partition-spec-id").value_or("0");
  int64_t spec = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), spec);
  const EntryParser parser(manifest, manifest.spec.value_or(spec), metadata);
  int64_t live = 0;
  file.forEach([&](const AvroRecord& record) {
    if (record["status"].integer() == kDeleted) return;
    entries.push_back(parser.parse(record));
    ++live;
    checkFileCount(entries.size());
  });
  // An Avro file that is cut between two blocks still parses.
  if (live < manifest.liveEntries)
    fail(Cause::LogDamaged, "It lists ", Counted{live, "file"}, ", but the manifest list gives it ",
         *manifest.liveEntries, ".");
}

Task<std::vector<ManifestRef>> listManifests(const TableFolder& folder, const IcebergMetadata& metadata,
                                             JsonValue snapshot) {
  std::vector<ManifestRef> manifests;
  if (const std::optional<Bytes> list = snapshot["manifest-list"].string()) {
    co_await folder.readEach({folder.require(metadata.relative(*list), "a manifest list")},
                             [&](size_t, Bytes bytes) { manifests = parseManifestList(bytes, metadata); });
    if (manifests.empty() && snapshot["summary"]["total-data-files"].string().value_or("0") != "0")
      fail(inLogFile(finding(Cause::LogDamaged, "It lists no manifest, but its snapshot has files."),
                     metadata.relative(*list)));
  } else if (snapshot["manifests"].isArray()) {
    for (const JsonValue location : snapshot["manifests"].items())
      manifests.push_back({std::string(metadata.relative(location.string().value_or("")))});
  } else {
    fail(Cause::LogDamaged, "A snapshot names neither a manifest list nor manifests.");
  }
  // Writers put each new manifest first.
  std::ranges::reverse(manifests);
  co_return manifests;
}

Task<std::vector<ManifestEntry>> readManifests(const TableFolder& folder, const IcebergMetadata& metadata,
                                               std::span<const ManifestRef> manifests) {
  for (const ManifestRef& manifest : manifests) folder.want(manifest.path);
  std::vector<int> files;
  for (const ManifestRef& manifest : manifests) files.push_back(folder.require(manifest.path, "a manifest"));
  std::vector<ManifestEntry> entries;
  co_await folder.readEach(files,
                           [&](size_t i, Bytes bytes) { parseManifest(bytes, manifests[i], metadata, entries); });
  co_return entries;
}

DataFile dataFileOf(ManifestEntry entry, const TableSchema& schema, const TableFolder& folder) {
  if (entry.format != "parquet") {
    Finding other = finding(Cause::Unsupported, entry.path, " is ",
                            entry.format == "orc"    ? "ORC"
                            : entry.format == "avro" ? "Avro"
                                                     : entry.format,
                            ", and Floorplan reads only tables of Parquet files.");
    other.file = entry.path;
    fail(other);
  }
  DataFile file{.path = std::move(entry.path),
                .loggedSize = entry.size,
                .rows = entry.rows,
                .statistics = std::move(entry.statistics)};
  if (const std::optional<int> id = folder.find(file.path)) file.source = folder.source(*id);
  for (const auto& [id, bytes] : entry.identities) {
    const auto column = std::ranges::find(schema.columns, id, &DeclaredField::id);
    if (column == schema.columns.end() || column->shape != Shape::Value) continue;
    const std::optional<std::string> value = bytes ? valueOfBytes(resolveType(column->leaf), *bytes) : std::nullopt;
    if (bytes && !value)
      fail(Cause::LogDamaged, "A manifest gives ", file.path, " a value for ", column->name,
           " that is not of its type.");
    file.partition.push_back({static_cast<int32_t>(column - schema.columns.begin()), value});
  }
  return file;
}

}  // namespace floorplan::lake
