#include "lake/data_files.h"

#include "format/statistics.h"
#include "lake/delta_statistics.h"
#include "lake/iceberg_statistics.h"
#include "salvage/footer_review.h"
#include "salvage/locate.h"
#include "scan/field_reader.h"

namespace floorplan::lake {
namespace {

/// No source has this id, and a missing file has no bytes to ask for.
constexpr int kNoSource = -2;

int64_t storedRows(const File& file) {
  int64_t rows = 0;
  for (int group = 0; group < file.rowGroupCount(); ++group)
    rows = saneCount(rows + saneCount(file.rowGroup(group).numRows).value_or(0)).value_or(0);
  return rows;
}

Finding inDataFile(Finding finding, const DataFile& file) {
  if (finding.file) return finding;
  finding.message = message(file.path, ": ", finding.message);
  finding.file = file.path;
  return finding;
}

std::optional<Finding> countsDisagree(const DataFile& file, const Part& part) {
  if (file.rows && *file.rows != storedRows(*part.file))
    return finding(Cause::MetadataMismatch, "The log gives it ", Counted{*file.rows, "row"}, ", but it has ",
                   storedRows(*part.file), ".");
  if (file.deletedCount() == part.deleted.count()) return std::nullopt;
  return finding(Cause::MetadataMismatch, "The log says that ", file.deletedCount(), " of its rows are deleted, but ",
                 part.deleted.count(), " are.");
}

}  // namespace

Task<Part> openParquet(SourceRef source, const Keys& keys, SchemaPool& schemas, bool salvage) {
  OpenContext context{.salvage = salvage, .keys = keys, .schemas = schemas};
  const std::shared_ptr<Source> opened = source.open();
  Opening opening = co_await locate(opened, context, false);
  if (opening.wrapping) fail(describe(*opening.wrapping));
  // Without its own footer, nothing says which of the table's columns and rows its pages hold.
  if (opening.parts.size() > 1 || !opening.parts[0].alternatives.empty()) {
    const auto error = std::ranges::find(opening.findings, Severity::Error, &Finding::severity);
    Finding why = error == opening.findings.end() ? finding(Cause::FooterDamaged, "Its footer is lost.") : *error;
    fail(why.advising("Get another copy, or open the file by itself, with one of the table's others as a donor."));
  }
  Part part = std::move(opening.parts[0]);
  part.source = opened;
  part.findings = std::move(opening.findings);
  co_await reviewFooter(*part.file, salvage, part.findings);
  co_return part;
}

DataFiles::DataFiles(Snapshot snapshot, TableSchema schema, Keys keys)
    : snapshot_(std::move(snapshot)), schema_(std::move(schema)), keys_(std::move(keys)) {
  for (const DeclaredField& field : schema_.columns) columns_.push_back(columnOf(field));
  int partitions = 0;
  for (const DataFile& file : snapshot_.files) {
    for (const PartitionValue& given : file.partition) {
      if (columns_.at(given.column).partition < 0) columns_[given.column].partition = partitions++;
    }
  }
}

Task<Part> DataFiles::openAsItIs(const DataFile& file) {
  if (!file.source) fail(missingFile(file.path, "a data file"));
  Part part = co_await openParquet(*file.source, keys_, schemas_, snapshot_.salvage);
  // The pool keeps every schema, so its address stays its own.
  const Schema* stored = &part.file->schema();
  if (!projections_.contains(stored)) projections_.emplace(stored, project(*stored, schema_));
  part.schema = projections_[stored].schema;
  part.columnOf = projections_[stored].columnOf;
  // Delta's partition values count even where a file stores the column too. Iceberg's only stand in for it.
  if (version().format == TableFormat::Delta) {
    for (const PartitionValue& given : file.partition) part.columnOf[given.column] = -1;
  }
  std::vector<Range> deleted = file.deleted;
  if (file.vector) deleted = co_await readDeletionVector(*file.vector);
  const Range all{0, storedRows(*part.file)};
  if (part.file->isRebuilt() && !deleted.empty() && file.rows != all.end)
    fail(part.file->whyRowsAreMissing(), "It has lost rows, so which of the others are deleted is not known.");
  for (Range& run : deleted) run = run.within(all);
  part.deleted = DeletedRows(std::move(deleted));
  co_return part;
}

Task<Part> DataFiles::open(int part) {
  const DataFile& file = snapshot_.files[part];
  Result<Part> opened = co_await attempt(openAsItIs(file));
  if (!opened) fail(inDataFile(opened.error(), file));
  if (std::optional<Finding> mismatch = countsDisagree(file, *opened))
    fail(inDataFile(mismatch->advising("Open the table with salvage, which goes by the files' own counts."), file));
  if (file.loggedSize != file.source->size) {
    opened->findings.push_back(finding(Cause::MetadataMismatch, "The log gives ", file.path, " ",
                                       Counted{file.loggedSize, "byte"}, ", but it has ", file.source->size, ".")
                                   .as(Severity::Warning)
                                   .advising("Engines that find the footer by the log's size fail on it."));
  }
  co_return std::move(*opened);
}

Task<> DataFiles::settle(DataFile& file, Findings& findings) {
  const Result<Part> part = co_await attempt(openAsItIs(file));
  if (!part) {
    findings.push_back(inDataFile(part.error(), file));
    if (!snapshot_.salvage) fail(findings.back());
    file.unreadable = part.error().cause;
    co_return;
  }
  if (std::optional<Finding> mismatch = countsDisagree(file, *part)) {
    mismatch->as(Severity::Warning).advising("Engines that count rows from the log give a wrong count.");
    findings.push_back(inDataFile(*mismatch, file));
    // Statistics that are wrong about this may be about another file altogether.
    file.statistics.clear();
  }
  file.rows = storedRows(*part->file);
  if (file.vector)
    file.vector->cardinality = part->deleted.count();
  else
    file.deleted.assign(part->deleted.runs().begin(), part->deleted.runs().end());
}

Task<> DataFiles::settleCounts(Findings& findings) {
  constexpr size_t kWave = 256;
  std::vector<DataFile*> doubted;
  for (DataFile& file : snapshot_.files) {
    const bool isKnown = file.source && file.source->size == file.loggedSize && file.rows >= file.deletedCount() &&
                         (file.deleted.empty() || file.rows >= file.deleted.back().end);
    if (!isKnown || (file.vector && file.vector->isMissing()) || snapshot_.salvage) doubted.push_back(&file);
  }
  for (size_t first = 0; first < doubted.size(); first += kWave) {
    // Each file has a list of its own, so that the order of findings does not depend on when bytes arrive.
    std::vector<Findings> found(std::min(kWave, doubted.size() - first));
    Tasks opens;
    for (size_t i = 0; i < found.size(); ++i) opens.push_back(settle(*doubted[first + i], found[i]));
    co_await whenAll(std::move(opens));
    for (Findings& own : found) std::ranges::move(own, std::back_inserter(findings));
    Job::current().report(static_cast<int64_t>(first + found.size()), std::ssize(doubted));
  }
}

LoggedValues DataFiles::valuesOf(int part, int column, const Field& field) const {
  const DataFile& file = snapshot_.files[part];
  const auto given = std::ranges::find(file.partition, column, &PartitionValue::column);
  if (given != file.partition.end()) return {.isConstant = true, .min = given->value};

  const Column& whole = *columns_[column].column;
  std::vector<const DeclaredField*> path{&schema_.columns[column]};
  for (const Field* parent = &whole.root; const Field* step : pathTo(whole.root, field))
    path.push_back(&path.back()->children[step - std::exchange(parent, step)->children.data()]);
  const ValueType& type = whole.leaves[field.firstLeaf].type;
  LoggedValues values = version().format == TableFormat::Delta ? deltaValues(file.statistics, path, type)
                                                               : icebergValues(file.statistics, *path.back(), type);
  const auto isUsable = [&](const std::optional<std::string>& bound) { return bound && !isNan(type, *bound); };
  if (!isUsable(values.min) || !isUsable(values.max)) values.min = values.max = std::nullopt;
  // Writers disagree on whether a field is null where its struct is.
  if (path.size() > 1) values.nulls.reset();
  return values.nulls && values.nulls == file.rows && !values.min ? LoggedValues{.isConstant = true} : values;
}

Part DataFiles::partOf(const DataFile& file, int partitions) const {
  Part part{
      .path = file.path, .source = file.source.value_or(SourceRef{kNoSource}).open(), .unreadable = file.unreadable};
  part.groupRows = {std::max<int64_t>(file.rows.value_or(0) - file.deletedCount(), 0)};
  part.partitionValues.resize(partitions);
  for (size_t c = 0; partitions > 0 && version().format == TableFormat::Iceberg && c < columns_.size(); ++c) {
    if (columns_[c].partition >= 0) part.partitionValues[columns_[c].partition] = schema_.columns[c].initialDefault;
  }
  for (const PartitionValue& given : file.partition)
    part.partitionValues[columns_[given.column].partition] = given.value;
  return part;
}

std::shared_ptr<Table> DataFiles::tableOf(const std::shared_ptr<DataFiles>& files) {
  const auto isPartition = [](const TableColumn& column) { return column.partition >= 0; };
  const auto partitions = static_cast<int>(std::ranges::count_if(files->columns_, isPartition));
  std::vector<Part> parts;
  parts.reserve(files->snapshot_.files.size());
  for (const DataFile& file : files->snapshot_.files) parts.push_back(files->partOf(file, partitions));
  return std::make_shared<Table>(std::move(parts), files->columns_, files, files->snapshot_.salvage);
}

const DataFiles* dataFilesOf(const Table& table) { return dynamic_cast<const DataFiles*>(table.log()); }

}  // namespace floorplan::lake
