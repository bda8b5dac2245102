#include "api/call.h"
#include "query/duckdb_sql.h"
#include "query/filter_scan.h"
#include "query/parser.h"
#include "query/profile.h"
#include "query/sort.h"
#include "query/sort_records.h"
#include "thrift/writer.h"

namespace floorplan {
namespace {

Filter filterOf(const Call& call) {
  const Arguments& arguments = call.arguments();
  std::vector<Filter> both;
  both.push_back(parseFilter(call.table(), arguments.get<std::string>("filter")).filter);
  both.push_back(searchFilter(call.table(), arguments.get<std::string>("search"), call.columns("searchColumns")));
  return Filter::allOf(std::move(both));
}

std::vector<SortKey> sortOf(const Call& call) {
  auto keys = call.arguments().get<std::vector<SortKey>>("sort");
  for (const SortKey& key : keys) {
    if (key.column >= call.table().columnCount())
      fail(Cause::BadQuery, "There is no column at position ", key.column, ".");
  }
  return keys;
}

/// The rows of the unit that a filter has matched: all of them, or those set in the first blob.
RowRuns matchedRows(const Call& call) {
  const Range rows = call.rowRange();
  return call.blobs().empty() || call.blobs()[0].empty() ? RowRuns{rows} : runsOfBitmap(call.blobs()[0].view(), rows);
}

Task<> validate(Call& call) {
  filterOf(call);
  co_return;
}

Task<> planFilter(Call& call) {
  co_return call.reply(planFilterScan(call.table(), filterOf(call), call.arguments().get("prune", true),
                                      call.arguments().get("workers", 1)));
}

Task<> filter(Call& call) {
  const Filter filter = filterOf(call);
  Output bitmap;
  call.reply(co_await scanFilter(call.table(), filter, call.rowRange(), call.arguments().get("prune", true), bitmap));
  call.attach(std::move(bitmap));
}

Task<> planScan(Call& call) {
  co_return call.reply(
      planUnits(call.table(), call.table().groups(), call.columns(), call.arguments().get("workers", 1)));
}

Task<> profile(Call& call) {
  const RowRuns rows = matchedRows(call);
  call.attach(thrift::serialize(co_await profileRows(call.table(), call.column(), rows)));
}

PartialProfile parseProfile(const Output& blob) {
  return thrift::parseOr<PartialProfile>(Cause::Io, "a part of a profile", blob.view());
}

Task<> mergeProfiles(Call& call) {
  Profiler profiler(leafOf(call.table(), wholeColumn(call.table(), call.column())).type);
  for (const Output& blob : call.blobs()) {
    profiler.merge(parseProfile(blob));
    co_await yieldToHost();
  }
  const PartialProfile merged = profiler.partial();
  const bool needsRecount = !merged.isExact && CommonValues::isWorthCounting(merged.values, merged.count);
  if (call.arguments().get<bool>("isLast") && !needsRecount)
    call.reply(presentProfile(call.table(), call.column(), merged,
                              merged.isExact ? merged.values : std::vector<CountedValue>()));
  else
    call.attach(thrift::serialize(merged));
}

/// The second blob is the merged profile, whose common values are counted again.
Task<> recount(Call& call) {
  const RowRuns rows = matchedRows(call);
  CommonValues common(parseProfile(call.blobs()[1]).values);
  co_await recountRows(call.table(), call.column(), rows, common);
  call.attach(thrift::serialize(common.recount()));
}

/// The first blob is the merged profile, and the others are recounts.
Task<> mergeRecounts(Call& call) {
  const PartialProfile merged = parseProfile(call.blobs()[0]);
  CommonValues common(merged.values);
  for (const Output& blob : call.blobs().subspan(1))
    common.merge(thrift::parseOr<Recount>(Cause::Io, "a recount", blob.view()));
  if (call.arguments().get<bool>("isLast"))
    call.reply(presentProfile(call.table(), call.column(), merged, common.certain()));
  else
    call.attach(thrift::serialize(common.recount()));
  co_return;
}

/// The second blob, if there is one, holds the splitters between bands.
Task<> sort(Call& call) {
  auto part = call.arguments().as<SortPart>();
  if (call.blobs().size() > 1) part.splitters = call.blobs()[1].view();
  const RowRuns rows = matchedRows(call);
  const std::vector<SortKey> keys = sortOf(call);
  Output records;
  call.reply(co_await collectSortRecords(call.table(), keys, rows, part, records));
  call.attach(std::move(records));
}

Task<> mergeSort(Call& call) {
  co_return call.attach(rowsInOrder(call.blobs(), call.arguments().get<int32_t>("limit", INT32_MAX)));
}

Task<> trimSort(Call& call) {
  Output kept;
  for (const Bytes record : sortRecords(call.blobs(), call.arguments().get<int32_t>("limit")))
    appendRecord(kept, record);
  co_return call.attach(std::move(kept));
}

Task<> splitSort(Call& call) {
  Output splitters;
  call.reply(chooseSplitters(call.blobs(), call.arguments().get<int64_t>("total"), splitters));
  co_return call.attach(std::move(splitters));
}

Task<> condition(Call& call) {
  const ColumnNames names(call.table());
  co_return call.reply(spellCondition(names, call.column(), call.arguments().get<std::string>("is"),
                                      call.arguments().get<std::string>("value")));
}

Task<> sql(Call& call) {
  auto query = call.arguments().as<SqlQuery>();
  query.columns = call.columns();
  query.searchColumns = call.columns("searchColumns");
  query.sort = sortOf(call);
  co_return call.reply(writeDuckDbSql(call.table(), query));
}

}  // namespace

Operations queryOperations() {
  static constexpr Operation kOperations[] = {{"validate", validate},   {"planFilter", planFilter},
                                              {"filter", filter},       {"planScan", planScan},
                                              {"profile", profile},     {"mergeProfiles", mergeProfiles},
                                              {"recount", recount},     {"mergeRecounts", mergeRecounts},
                                              {"sort", sort},           {"mergeSort", mergeSort},
                                              {"trimSort", trimSort},   {"splitSort", splitSort},
                                              {"condition", condition}, {"sql", sql}};
  return kOperations;
}

}  // namespace floorplan
