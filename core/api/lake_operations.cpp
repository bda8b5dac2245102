#include "api/lake_operations.h"

namespace floorplan {
namespace {

/// Null unless the table has a log, which only the front worker is asked about.
const lake::DataFiles* filesOf(const Call& call) {
  const lake::DataFiles* files = lake::dataFilesOf(call.table());
  return files && files->origin ? files : nullptr;
}

}  // namespace

Task<std::vector<Version>> versions(Call& call, const NoArguments&) {
  std::vector<Version> all;
  if (!filesOf(call)) co_return all;
  for (const lake::VersionInfo& info : co_await filesOf(call)->origin->history())
    all.push_back(
        {std::to_string(info.id), {info.time.transform(lake::timeText)}, {info.operation}, info.added, info.removed});
  co_return all;
}

Task<std::vector<lake::StoredFile>> storedFiles(Call& call, const NoArguments&) {
  if (!filesOf(call)) fail(Cause::BadQuery, "Only a Delta or Iceberg table has files beside its own.");
  co_return co_await lake::listStoredFiles(*filesOf(call));
}

Task<std::vector<lake::TableAdvice>> tableAdvice(Call& call, const NoArguments&) {
  if (!filesOf(call)) co_return {};
  co_return co_await lake::adviseOnUpkeep(*filesOf(call));
}

Task<Findings> checkLog(Call& call, const NoArguments&) {
  if (!filesOf(call)) co_return {};
  co_return (co_await filesOf(call)->origin->survey()).findings;
}

}  // namespace floorplan
