#include "api/operation.h"
#include "query/condition.h"
#include "query/filter_scan.h"
#include "query/profile.h"
#include "query/sort.h"
#include "query/sort_records.h"
#include "query/sort_spill.h"
#include "sql/duckdb_sql.h"
#include "sql/filtering.h"
#include "thrift/writer.h"

namespace floorplan {
namespace {

struct Conditions {
  std::string filter;
  std::string search;
  std::vector<FieldName> searchColumns;
  bool prune = true;

  void fields(this auto& self, auto&& f) {
    f(1, "filter", self.filter);
    f(2, "search", self.search);
    f(3, "searchColumns", self.searchColumns);
    f(4, "prune", self.prune);
  }
};

Filter filterOf(const Call& call, const Conditions& conditions) {
  std::vector<Filter> both;
  both.push_back(sql::parseFilter(call.table(), conditions.filter));
  both.push_back(searchFilter(call.table(), conditions.search, findFields(call.table(), conditions.searchColumns)));
  return Filter::allOf(std::move(both));
}

/// The rows of the unit that a filter has matched: all of them, or those set in the first blob.
RowRuns matchedRows(const Call& call, Range unit) {
  const Range rows = call.rowRange(unit);
  return call.blobs().empty() || call.blobs()[0].empty() ? RowRuns{rows} : runsOfBitmap(call.blobs()[0].view(), rows);
}

struct ValidateArguments {
  std::string filter;

  void fields(this auto& self, auto&& f) { f(1, "filter", self.filter); }
};

void validate(Call& call, const ValidateArguments& arguments) { sql::parseFilter(call.table(), arguments.filter); }

struct PlanFilterArguments {
  Conditions conditions;
  int32_t workers = 1;

  void fields(this auto& self, auto&& f) {
    self.conditions.fields(f);
    f(1, "workers", self.workers);
  }
};

FilterPlan planFilter(Call& call, const PlanFilterArguments& arguments) {
  const Conditions& conditions = arguments.conditions;
  return planFilterScan(call.table(), filterOf(call, conditions), conditions.prune, arguments.workers);
}

struct FilterArguments {
  Conditions conditions;
  Range rows;

  void fields(this auto& self, auto&& f) {
    self.conditions.fields(f);
    f(1, "rows", self.rows);
  }
};

Task<FilterResult> filter(Call& call, const FilterArguments& arguments) {
  const Filter filter = filterOf(call, arguments.conditions);
  Output bitmap;
  FilterResult result =
      co_await scanFilter(call.table(), filter, call.rowRange(arguments.rows), arguments.conditions.prune, bitmap);
  call.attach(std::move(bitmap));
  co_return result;
}

struct PlanScanArguments {
  std::vector<int> columns;
  int32_t workers = 1;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "workers", self.workers);
  }
};

std::vector<Range> planScan(Call& call, const PlanScanArguments& arguments) {
  return planUnits(call.table(), call.table().groups(), call.columns(arguments.columns), arguments.workers);
}

struct Profiled {
  FieldName column;
  bool lengths = false;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "lengths", self.lengths);
  }

  ProfiledField in(const Table& table) const { return {table, findField(table, column), lengths}; }
};

struct ProfileArguments {
  Profiled subject;
  Range rows;

  void fields(this auto& self, auto&& f) {
    self.subject.fields(f);
    f(1, "rows", self.rows);
  }
};

Task<> profile(Call& call, const ProfileArguments& arguments) {
  const RowRuns rows = matchedRows(call, arguments.rows);
  call.attach(thrift::serialize(co_await profileRows(call.table(), arguments.subject.in(call.table()), rows)));
}

PartialProfile parseProfile(const Output& blob) {
  return thrift::parseOr<PartialProfile>(Cause::Io, "a part of a profile", blob.view());
}

struct MergeProfileArguments {
  Profiled subject;
  bool isLast = false;

  void fields(this auto& self, auto&& f) {
    self.subject.fields(f);
    f(1, "isLast", self.isLast);
  }
};

/// Replies with the profile once it is complete, and until then attaches what it has merged.
Task<std::optional<Profile>> mergeProfiles(Call& call, const MergeProfileArguments& arguments) {
  const ProfiledField subject = arguments.subject.in(call.table());
  Profiler profiler(subject.type(call.table()));
  for (const Output& blob : call.blobs()) {
    profiler.merge(parseProfile(blob));
    co_await yieldToHost();
  }
  const PartialProfile merged = profiler.partial();
  const bool needsRecount = !merged.isExact && CommonValues::isWorthCounting(merged.values, merged.count);
  if (arguments.isLast && !needsRecount)
    co_return presentProfile(call.table(), subject, merged,
                             merged.isExact ? merged.values : std::vector<CountedValue>());
  call.attach(thrift::serialize(merged));
  co_return std::nullopt;
}

/// The second blob is the merged profile, whose common values are counted again.
Task<> recount(Call& call, const ProfileArguments& arguments) {
  const RowRuns rows = matchedRows(call, arguments.rows);
  CommonValues common(parseProfile(call.blobs()[1]).values);
  co_await recountRows(call.table(), arguments.subject.in(call.table()), rows, common);
  call.attach(thrift::serialize(common.recount()));
}

/// The first blob is the merged profile, and the others are recounts.
std::optional<Profile> mergeRecounts(Call& call, const MergeProfileArguments& arguments) {
  const PartialProfile merged = parseProfile(call.blobs()[0]);
  CommonValues common(merged.values);
  for (const Output& blob : call.blobs().subspan(1))
    common.merge(thrift::parseOr<Recount>(Cause::Io, "a recount", blob.view()));
  if (arguments.isLast)
    return presentProfile(call.table(), arguments.subject.in(call.table()), merged, common.certain());
  call.attach(thrift::serialize(common.recount()));
  return std::nullopt;
}

struct SortArguments {
  SortPart part;
  std::vector<SortKey> sort;
  Range rows;

  void fields(this auto& self, auto&& f) {
    self.part.fields(f);
    f(1, "sort", self.sort);
    f(2, "rows", self.rows);
  }
};

/// The second blob, if there is one, holds the splitters between bands.
Task<int64_t> sort(Call& call, const SortArguments& arguments) {
  SortPart part = arguments.part;
  if (call.blobs().size() > 1) part.splitters = call.blobs()[1].view();
  const RowRuns rows = matchedRows(call, arguments.rows);
  Output records;
  const int64_t before = co_await collectSortRecords(call.table(), arguments.sort, rows, part, records);
  call.attach(std::move(records));
  co_return before;
}

void mergeSort(Call& call, const SortPart& part) {
  call.attach(rowsInOrder(call.blobs(), part.limit.value_or(INT32_MAX)));
}

void trimSort(Call& call, const SortPart& part) {
  Output kept;
  for (const Bytes record : sortRecords(call.blobs(), part.limit.value_or(INT32_MAX))) appendRecord(kept, record);
  call.attach(std::move(kept));
}

struct SplitSortArguments {
  int64_t total = 0;
  int64_t mostBandRows = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "total", self.total);
    f(2, "mostBandRows", self.mostBandRows);
  }
};

int splitSort(Call& call, const SplitSortArguments& arguments) {
  Output splitters;
  const int bands = chooseSplitters(call.blobs(), arguments.total, arguments.mostBandRows, splitters);
  call.attach(std::move(splitters));
  return bands;
}

struct DealArguments {
  std::optional<Range> rows;
  std::vector<FieldName> columns;
  std::vector<SortKey> sort;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
    f(3, "sort", self.sort);
  }
};

/// The last blob holds the splitters. Attaches the rows, band after band.
Task<std::vector<BandPart>> dealSort(Call& call, const DealArguments& arguments) {
  const RowSet rows = co_await call.loadRows(arguments.rows);
  const std::vector<TableField> fields = findFields(call.table(), arguments.columns);
  Output bands;
  std::vector<BandPart> parts =
      co_await dealToBands(call.table(), arguments.sort, fields, rows, call.blobs().back().view(), bands);
  call.attach(std::move(bands));
  co_return parts;
}

struct ConditionArguments {
  FieldName column;
  std::string is;
  std::optional<std::string> value;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "is", self.is);
    f(3, "value", self.value);
  }
};

std::string condition(Call& call, const ConditionArguments& arguments) {
  const ColumnNames names(call.table());
  return spellCondition(names, findField(call.table(), arguments.column), arguments.is, arguments.value.value_or(""));
}

std::string duckDbSql(Call& call, const SqlQuery& query) { return writeDuckDbSql(call.table(), query); }

}  // namespace

Operations queryOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<validate>("validate"),
      operation<planFilter>("planFilter"),
      operation<filter>("filter"),
      operation<planScan>("planScan"),
      operation<profile>("profile"),
      operation<mergeProfiles>("mergeProfiles"),
      operation<recount>("recount"),
      operation<mergeRecounts>("mergeRecounts"),
      operation<sort>("sort"),
      operation<mergeSort>("mergeSort"),
      operation<trimSort>("trimSort"),
      operation<splitSort>("splitSort"),
      operation<dealSort>("dealSort"),
      operation<condition>("condition"),
      operation<duckDbSql>("sql"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
