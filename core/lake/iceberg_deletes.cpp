#include "lake/iceberg_deletes.h"

#include <array>

#include "lake/data_files.h"
#include "lake/iceberg_schema.h"
#include "scan/scanner.h"

namespace floorplan::lake {
namespace {

using Entries = std::vector<const ManifestEntry*>;
using BatchUse = std::function<void(const Batch&, size_t file, int64_t firstRow)>;

/// Some flat fields, and a schema of only the columns that hold them.
struct Fields {
  TableSchema schema;
  /// For each, its column and then its position in each struct on the way.
  std::vector<std::vector<size_t>> paths;
};

/// Reads these fields of whole files. `use` gets a position among `entries`, and the batch's place in that file.
Task<> scanFiles(const DeleteContext& context, const Entries& entries, const Fields& wanted, bool salvage,
                 BatchUse use) {
  constexpr size_t kFilesAtOnce = 256;
  for (size_t first = 0; first < entries.size(); first += kFilesAtOnce) {
    Snapshot snapshot{.version = {TableFormat::Iceberg}, .salvage = salvage};
    for (size_t i = first; i < std::min(first + kFilesAtOnce, entries.size()); ++i) {
      DataFile& file = snapshot.files.emplace_back(dataFileOf(*entries[i], wanted.schema, context.folder));
      file.rows.reset();
    }
    const auto files = std::make_shared<DataFiles>(std::move(snapshot), wanted.schema, context.keys);
    Findings ignored;
    co_await files->settleCounts(ignored);
    const std::shared_ptr<Table> table = DataFiles::tableOf(files);
    std::vector<TableField> fields;
    for (const std::span<const size_t> path : wanted.paths) {
      TableField& field = fields.emplace_back(TableField::of(*table, static_cast<int>(path[0])));
      for (const size_t step : path.subspan(1)) field.field = &field.field->children[step];
    }
    const RowRuns all{{0, table->rowCount()}};
    co_await table->loadFiles(all);
    co_await scan(*table, fields, all, [&](const Batch& batch, Scanner& scanner) {
      const int part = scanner.group().part;
      use(batch, first + part, scanner.rowAt(0) - table->parts()[part].rows.start);
    });
  }
}

/// A delete file that cannot be read whole would bring rows back, so it counts as damage to the log.
Task<> scanDeleteFiles(const DeleteContext& context, const Entries& entries, const Fields& wanted, BatchUse use) {
  for (const ManifestEntry* entry : entries) context.folder.require(entry->path, "a delete file");
  const Result<void> read = co_await attempt(scanFiles(context, entries, wanted, false, std::move(use)));
  if (!read) fail(read.error().file ? inLogFile(read.error(), *read.error().file) : read.error());
}

class PositionDeletes {
 public:
  PositionDeletes(const DeleteContext& context, Snapshot& snapshot) : context_(context), snapshot_(snapshot) {
    for (size_t i = 0; i < context.data.size(); ++i) positions_.emplace(context.data[i].path, i);
  }

  Task<> run() {
    Entries files;
    for (const ManifestEntry& entry : context_.deletes) {
      if (entry.content != Content::PositionDeletes) continue;
      if (entry.format == "puffin")
        noteVector(entry);
      else
        files.push_back(&entry);
    }
    const Fields fields{{{{.name = "file_path", .leaf = element::string()},
                          {.name = "pos", .leaf = element::physical(PhysicalType::Int64)}}},
                        {{0}, {1}}};
    co_await scanDeleteFiles(context_, files, fields,
                             [&](const Batch& batch, size_t file, int64_t) { addRows(batch, *files[file]); });
  }

 private:
  /// The data file at `path`, unless it is gone or is newer than the deletes.
  DataFile* target(Bytes path, const ManifestEntry& deletes) const {
    const auto found = positions_.find(path);
    const bool applies =
        found != positions_.end() && context_.data[found->second].sequenceNumber <= deletes.sequenceNumber;
    return applies ? &snapshot_.files[found->second] : nullptr;
  }

  void noteVector(const ManifestEntry& entry) {
    constexpr int64_t kFraming = 8;
    if (entry.referencedFile.empty() || !entry.rows)
      fail(Cause::LogDamaged, "A manifest does not say what ", entry.path, " deletes.");
    DataFile* file = target(entry.referencedFile, entry);
    if (!file) return;
    if (file->vector) fail(Cause::LogDamaged, "The manifests give ", file->path, " two deletion vectors.");
    file->vector = {.path = entry.path,
                    .offset = entry.blob.start,
                    .size = entry.blob.size() - kFraming,
                    .cardinality = *entry.rows};
    if (const std::optional<int> id = context_.folder.find(entry.path))
      file->vector->source = context_.folder.source(*id);
  }

  void addRows(const Batch& batch, const ManifestEntry& deletes) {
    const Vector& paths = *batch.vectors[0];
    const Vector& rows = *batch.vectors[1];
    DataFile* file = nullptr;
    for (size_t i = 0; i < batch.size; ++i) {
      if (paths.isNull(i) || rows.isNull(i))
        fail(inLogFile(finding(Cause::LogDamaged, "It deletes a row without naming it."), deletes.path));
      if (i == 0 || paths.value(i) != paths.value(i - 1))
        file = target(context_.metadata.relative(paths.value(i)), deletes);
      // A vector holds all that older delete files did.
      const std::optional<int64_t> row = saneCount(load<int64_t>(rows.value(i)));
      if (file && !file->vector && row) addRun(file->deleted, {*row, *row + 1});
    }
  }

  const DeleteContext& context_;
  Snapshot& snapshot_;
  std::unordered_map<Bytes, size_t> positions_;
};

bool findPath(std::span<const DeclaredField> fields, int64_t id, std::vector<size_t>& path) {
  for (size_t i = 0; i < fields.size(); ++i) {
    path.push_back(i);
    if (fields[i].shape == Shape::Value && fields[i].id == id) return true;
    if (fields[i].shape == Shape::Struct && findPath(fields[i].children, id, path)) return true;
    path.pop_back();
  }
  return false;
}

/// The equality deletes that compare the same fields.
class EqualityDeletes {
 public:
  /// A field that the table has since dropped still counts, so its older schemas are searched too.
  EqualityDeletes(const DeleteContext& context, Snapshot& snapshot, std::span<const int64_t> ids)
      : context_(context), snapshot_(snapshot) {
    const TableSchema current = parseIcebergSchema(snapshot.schema, snapshot.mapping);
    fields_.schema = {{}, current.matching, current.nameMapping};
    for (const int64_t id : ids) {
      const auto addFromOlder = [&](JsonValue schema) { return addField(parseIcebergSchema(schema.text(), ""), id); };
      if (!addField(current, id) && std::ranges::none_of(context.metadata.schemas(), addFromOlder))
        fail(Cause::LogDamaged, "An equality delete compares field ", std::to_string(id),
             ", which no schema of the table has.");
    }
  }

  Task<> run(const Entries& files) {
    std::map<Bytes, int64_t> newestInPartition;
    for (const ManifestEntry* file : files) raise(newestInPartition[file->partitionKey], file->sequenceNumber);
    co_await scanDeleteFiles(context_, files, fields_, [&](const Batch& batch, size_t file, int64_t) {
      for (size_t row = 0; row < batch.size; ++row)
        raise(newest_[files[file]->partitionKey][keyOf(batch, row)], files[file]->sequenceNumber);
    });
    Entries older;
    for (const ManifestEntry& entry : context_.data) {
      if (entry.sequenceNumber < std::max(newestInPartition[entry.partitionKey], newestInPartition[""]))
        older.push_back(&entry);
    }
    co_await scanFiles(
        context_, older, fields_, snapshot_.salvage,
        [&](const Batch& batch, size_t file, int64_t firstRow) { match(batch, *older[file], firstRow); });
  }

 private:
  static void raise(int64_t& highest, int64_t number) { highest = std::max(highest, number); }

  bool addField(const TableSchema& schema, int64_t id) {
    std::vector<size_t> path;
    if (findPath(fields_.schema.columns, id, path)) return keep(path);
    if (!findPath(schema.columns, id, path)) return false;
    fields_.schema.columns.push_back(schema.columns[path[0]]);
    path[0] = fields_.schema.columns.size() - 1;
    return keep(path);
  }

  bool keep(const std::vector<size_t>& path) {
    fields_.paths.push_back(path);
    return true;
  }

  /// Both sides have the table's types, so equal values have equal bytes.
  std::string keyOf(const Batch& batch, size_t row) const {
    std::string key;
    for (const VectorPtr& vector : batch.vectors) {
      const Bytes value = vector->isNull(row) ? Bytes() : vector->value(row);
      (key += bytesOf(vector->isNull(row) ? UINT32_MAX : static_cast<uint32_t>(value.size()))) += value;
    }
    return key;
  }

  void match(const Batch& batch, const ManifestEntry& entry, int64_t firstRow) {
    std::vector<Range>& deleted = snapshot_.files[&entry - context_.data.data()].deleted;
    // Deletes of a spec without partitions apply to every file.
    const std::array scopes{&newest_[entry.partitionKey], &newest_[""]};
    for (size_t row = 0; row < batch.size; ++row) {
      if (std::ranges::any_of(batch.vectors, [&](const VectorPtr& vector) { return vector->lossAt(row) != nullptr; }))
        continue;
      const std::string key = keyOf(batch, row);
      const auto deletes = [&](const auto* keys) {
        const auto found = keys->find(key);
        return found != keys->end() && entry.sequenceNumber < found->second;
      };
      if (std::ranges::any_of(scopes, deletes))
        addRun(deleted, Range{firstRow, firstRow + 1}.shifted(static_cast<int64_t>(row)));
    }
  }

  const DeleteContext& context_;
  Snapshot& snapshot_;
  Fields fields_;
  /// For each partition and each deleted key, the highest sequence number that deletes it.
  std::map<Bytes, std::unordered_map<std::string, int64_t>> newest_;
};

/// Makes one list of all that is deleted from the file, so that no row counts twice.
Task<> mergeDeleted(DataFile& file) {
  if (file.vector) file.deleted.append_range(co_await readDeletionVector(*file.vector));
  file.vector.reset();
  const DeletedRows merged(std::move(file.deleted));
  file.deleted.assign(merged.runs().begin(), merged.runs().end());
}

}  // namespace

Task<> applyDeletes(const DeleteContext& context, Snapshot& snapshot) {
  if (context.deletes.empty()) co_return;
  co_await PositionDeletes(context, snapshot).run();
  std::map<std::vector<int64_t>, Entries> byFields;
  std::set<int32_t> files;
  for (const ManifestEntry& entry : context.deletes) {
    if (const std::optional<int> id = context.folder.find(entry.path)) files.insert(*id);
    if (entry.content != Content::EqualityDeletes) continue;
    if (entry.equalityIds.empty())
      fail(Cause::LogDamaged, "A manifest does not say which fields ", entry.path, " compares.");
    byFields[entry.equalityIds].push_back(&entry);
  }
  snapshot.deleteFiles.assign(files.begin(), files.end());
  for (const auto& [ids, entries] : byFields) co_await EqualityDeletes(context, snapshot, ids).run(entries);
  Waves merges;
  for (DataFile& file : snapshot.files) {
    if (!file.deleted.empty()) merges.add(mergeDeleted(file), 64 * kKiB);
  }
  co_await merges.run();
}

}  // namespace floorplan::lake
