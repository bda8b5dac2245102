#include "lake/open_lake.h"

#include <charconv>

#include "base/calendar.h"
#include "column/time_parse.h"
#include "lake/data_files.h"
#include "lake/delta_listing.h"
#include "lake/delta_log.h"
#include "lake/delta_schema.h"
#include "lake/iceberg_log.h"
#include "lake/iceberg_metadata.h"
#include "lake/iceberg_schema.h"
#include "thrift/writer.h"

namespace floorplan::lake {
namespace {

VersionChoice parseChoice(const LakeRequest& lake) {
  if (lake.version && lake.asOf) fail(Cause::BadQuery, "Give a version or a time, not both.");
  VersionChoice choice;
  if (lake.version) {
    const char* end = lake.version->data() + lake.version->size();
    const auto parsed = std::from_chars(lake.version->data(), end, choice.id.emplace());
    if (parsed.ec != std::errc() || parsed.ptr != end)
      fail(Cause::BadQuery, "Expected a version's number or a snapshot's id, found \"", *lake.version, "\".");
  }
  if (lake.asOf) {
    const std::optional<Moment> moment = parseMoment(*lake.asOf);
    if (!moment) fail(Cause::BadQuery, "Expected a time such as 2024-02-15T08:30:00Z, found \"", *lake.asOf, "\".");
    choice.time = FloorDivision(moment->micros(), 1000).quotient;
  }
  return choice;
}

std::shared_ptr<Log> findLog(const OpenRequest& request, const LakeRequest& lake) {
  const std::span inputs = std::span(request.inputs).first(request.inputs.size() - (request.hasDonor ? 1 : 0));
  const auto isOfLog = [](const InputFile& input) {
    return input.path.starts_with(kDeltaLog) || isMetadataFile(input.path);
  };
  if (!request.isFolder || (!lake.entry && std::ranges::none_of(inputs, isOfLog))) return nullptr;
  const auto folder = std::make_shared<const TableFolder>(lake.name.value_or(""),
                                                          std::vector(inputs.begin(), inputs.end()), !lake.isUnlisted);
  const std::shared_ptr<Log> delta = lake.entry ? nullptr : findDeltaLog(folder);
  return delta ? delta : findIcebergLog(folder, lake.entry, request.keys);
}

std::shared_ptr<DataFiles> filesOf(Snapshot snapshot, const Keys& keys) {
  const auto parse = snapshot.version.format == TableFormat::Delta ? parseDeltaSchema : parseIcebergSchema;
  TableSchema schema = parse(snapshot.schema, snapshot.mapping);
  return std::make_shared<DataFiles>(std::move(snapshot), std::move(schema), keys);
}

}  // namespace

Task<OpenedTable> openAnyTable(const OpenRequest& request, const LakeRequest& lake, std::vector<WantedFile>& wanted) {
  const std::shared_ptr<Log> log = findLog(request, lake);
  if (!log && (lake.version || lake.asOf))
    fail(Cause::BadQuery, "Only a Delta or Iceberg table has versions, and this is neither.");
  if (!log) co_return co_await openTable(request);

  OpenedTable opened;
  Result<Snapshot> snapshot = co_await attempt(log->read(parseChoice(lake), request.salvage, opened.findings));
  std::set<Bytes> absent;
  if (lake.absent) absent.insert(lake.absent->begin(), lake.absent->end());
  wanted = log->folder().wanted();
  std::erase_if(wanted, [&](const WantedFile& file) { return absent.contains(file.path); });
  if (!wanted.empty()) co_return OpenedTable();
  if (!snapshot) fail(snapshot.error());

  const std::shared_ptr<DataFiles> files = filesOf(std::move(*snapshot), request.keys);
  files->origin = log;
  co_await files->settleCounts(opened.findings);
  opened.table = DataFiles::tableOf(files);
  co_return opened;
}

Output writeSnapshot(const Table& table) { return thrift::serialize(dataFilesOf(table)->snapshot()); }

std::shared_ptr<Table> readSnapshot(Bytes bytes, const Keys& keys) {
  return DataFiles::tableOf(filesOf(thrift::parseOr<Snapshot>(Cause::Io, "a table's snapshot", bytes), keys));
}

}  // namespace floorplan::lake
