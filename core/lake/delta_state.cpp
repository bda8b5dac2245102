#include "lake/delta_state.h"

#include "base/text.h"
#include "lake/delta_schema.h"
#include "lake/delta_statistics.h"
#include "lake/log.h"
#include "lake/values.h"

namespace floorplan::lake {
namespace {

void checkProtocol(const DeltaProtocol& protocol) {
  constexpr int64_t kNewestReader = 3;
  constexpr Bytes kFeatures[] = {"columnMapping",
                                 "deletionVectors",
                                 "geospatial",
                                 "timestampNtz",
                                 "timestampWithoutTimezone",
                                 "typeWidening",
                                 "typeWidening-preview",
                                 "v2Checkpoint",
                                 "vacuumProtocolCheck",
                                 "variantShredding",
                                 "variantShredding-preview",
                                 "variantType",
                                 "variantType-preview"};
  if (protocol.readerVersion > kNewestReader)
    fail(Cause::Unsupported, "The table needs Delta reader version ", protocol.readerVersion,
         ". Floorplan reads up to version ", kNewestReader, ".");
  std::vector<std::string> unknown;
  for (const std::string& feature : protocol.readerFeatures) {
    if (!std::ranges::contains(kFeatures, feature)) unknown.push_back(feature);
  }
  if (!unknown.empty())
    fail(Cause::Unsupported, "The table needs the Delta reader feature ", listed(unknown), ", which Floorplan lacks.");
}

struct PartitionColumn {
  int32_t position;
  std::string key;
  ValueType type;
};

std::vector<PartitionColumn> partitionColumnsOf(const DeltaMetadata& metadata, const TableSchema& schema) {
  std::vector<PartitionColumn> columns;
  for (const std::string& name : metadata.partitionColumns) {
    const auto field =
        std::ranges::find(schema.columns, folded(name), [](const DeclaredField& each) { return folded(each.name); });
    if (field == schema.columns.end() || field->shape != Shape::Value)
      fail(Cause::LogDamaged, "The table is partitioned by ", name, ", which is not one of its flat columns.");
    columns.push_back(
        {static_cast<int32_t>(field - schema.columns.begin()), field->nameInFiles(), resolveType(field->leaf)});
  }
  return columns;
}

PartitionValue partitionValueOf(const FileAction& action, const PartitionColumn& column) {
  const auto& values = action.partitionValues;
  auto given = std::ranges::find_if(values, [&](const auto& entry) { return entry.first == column.key; });
  if (given == values.end())
    given = std::ranges::find_if(values, [&](const auto& entry) { return folded(entry.first) == folded(column.key); });
  // The protocol makes an empty value null, whatever the type.
  if (given == values.end() || !given->second || given->second->empty()) return {column.position};
  std::optional<std::string> value = valueOfText(column.type, *given->second);
  if (!value)
    fail(Cause::LogDamaged, "The log gives ", action.path, " a value for ", column.key, " that is no ",
         column.type.name, ".");
  return {column.position, std::move(value)};
}

DeletionVector vectorOf(const VectorDescriptor& described, const TableFolder& folder) {
  // A file of vectors starts with one byte for its version.
  DeletionVector vector{
      .offset = described.offset.value_or(1), .size = described.size, .cardinality = described.cardinality};
  const std::optional<std::string> path = described.path();
  if (!path) {
    vector.inlined = decodeZ85(described.pathOrInline).value_or("");
    return vector;
  }
  const std::optional<int> file = findDeltaFile(folder, *path);
  vector.path = file ? folder.path(*file) : *path;
  if (file) vector.source = folder.source(*file);
  return vector;
}

DataFile dataFileOf(FileAction action, std::span<const PartitionColumn> partitions, const TableFolder& folder) {
  DataFile file{.loggedSize = action.size.value_or(0), .rows = deltaRowCount(action.statistics)};
  for (const PartitionColumn& column : partitions) file.partition.push_back(partitionValueOf(action, column));
  if (action.vector) file.vector = vectorOf(*action.vector, folder);
  const std::optional<int> id = findDeltaFile(folder, action.path);
  if (id) file.source = folder.source(*id);
  file.path = id ? folder.path(*id) : action.path;
  file.statistics = std::move(action.statistics);
  return file;
}

}  // namespace

std::optional<int> findDeltaFile(const TableFolder& folder, Bytes path) {
  if (!path.starts_with('/') && !path.contains(":/")) return folder.find(path);
  const std::string own = message("/", folder.name(), "/");
  const size_t at = path.rfind(own);
  return at == Bytes::npos || folder.name().empty() ? std::nullopt : folder.find(path.substr(at + own.size()));
}

void DeltaState::apply(Actions actions) {
  if (actions.protocol) protocol_ = std::move(actions.protocol);
  if (actions.metadata) metadata_ = std::move(actions.metadata);
  // A file is known by its path and its deletion vector together.
  for (const FileAction& removed : actions.removes) {
    const FileAction* added = find(removed.path);
    if (added && added->vector.value_or(VectorDescriptor()).isSameAs(removed.vector.value_or(VectorDescriptor())))
      live_.erase(removed.path);
  }
  if (live_.empty()) live_.reserve(actions.adds.size());
  for (FileAction& added : actions.adds) {
    FileAction& entry = live_[added.path];
    entry = std::move(added);
  }
  checkFileCount(live_.size());
}

const FileAction* DeltaState::find(const std::string& path) const {
  const auto found = live_.find(path);
  return found == live_.end() ? nullptr : &found->second;
}

Snapshot DeltaState::snapshot(const TableFolder& folder) && {
  if (!protocol_) fail(Cause::LogDamaged, "The table's log has no protocol action.");
  checkProtocol(*protocol_);
  if (!metadata_) fail(Cause::LogDamaged, "The table's log has no metaData action.");
  if (folded(metadata_->provider) != "parquet")
    fail(Cause::Unsupported, "The table's files are ", metadata_->provider, ", and Floorplan reads only Parquet.");
  const bool mayMap =
      protocol_->readerVersion == 2 || std::ranges::contains(protocol_->readerFeatures, "columnMapping");
  Snapshot snapshot{.schema = metadata_->schema, .mapping = mayMap ? metadata_->mappingMode : "none"};
  const auto partitions = partitionColumnsOf(*metadata_, parseDeltaSchema(snapshot.schema, snapshot.mapping));

  // This order does not depend on whether a checkpoint or the commits were read.
  std::vector<FileAction*> ordered;
  for (auto& [path, action] : live_) ordered.push_back(&action);
  std::ranges::sort(ordered, [](const FileAction* a, const FileAction* b) {
    return a->modificationTime != b->modificationTime ? a->modificationTime < b->modificationTime : a->path < b->path;
  });
  snapshot.files.reserve(ordered.size());
  std::set<int32_t> vectorFiles;
  for (FileAction* action : ordered) {
    const DataFile& file = snapshot.files.emplace_back(dataFileOf(std::move(*action), partitions, folder));
    if (file.vector && file.vector->source) vectorFiles.insert(file.vector->source->id);
  }
  snapshot.deleteFiles.assign(vectorFiles.begin(), vectorFiles.end());
  return snapshot;
}

}  // namespace floorplan::lake
