#include "api/operation.h"
#include "sql/execute.h"
#include "sql/functions.h"
#include "vector/reshape.h"
#include "vector/serialize.h"
#include "write/parquet_file.h"
#include "write/row_groups.h"

namespace floorplan {
namespace {

struct QueryText {
  std::string sql;

  void fields(this auto& self, auto&& f) { f(1, "sql", self.sql); }
};

void validateSelect(Call& call, const QueryText& query) { sql::planQuery(call.table(), query.sql); }

struct PlanArguments {
  QueryText query;
  int32_t workers = 1;
  bool prune = true;

  void fields(this auto& self, auto&& f) {
    self.query.fields(f);
    f(1, "workers", self.workers);
    f(2, "prune", self.prune);
  }
};

struct StageOutline {
  sql::Sink sink{};
  Range kept;

  void fields(this auto& self, auto&& f) {
    f(1, "sink", self.sink);
    f(2, "kept", self.kept);
  }
};

struct PlanOutline {
  sql::ScanPlan scan;
  std::vector<StageOutline> stages;

  void fields(this auto& self, auto&& f) {
    f(1, "units", self.scan.units);
    f(2, "partitions", self.scan.partitions);
    f(3, "stages", self.stages);
  }
};

/// Attaches the bytes that the result's file starts with.
PlanOutline planSelect(Call& call, const PlanArguments& arguments) {
  const sql::Plan plan = sql::planQuery(call.table(), arguments.query.sql);
  PlanOutline outline{sql::planScan(call.table(), plan, arguments.workers, arguments.prune)};
  for (const sql::Stage& stage : plan.stages) outline.stages.push_back({stage.sink, stage.kept});
  Output magic;
  magic += kMagic;
  call.attach(std::move(magic));
  return outline;
}

struct PartArguments {
  QueryText query;
  sql::PartOrder order;

  void fields(this auto& self, auto&& f) {
    self.query.fields(f);
    self.order.fields(f);
  }
};

struct PartReply {
  std::vector<BandPart> pieces;
  int64_t dropped = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "pieces", self.pieces);
    f(2, "dropped", self.dropped);
  }
};

/// The blobs are what the stage before gave. Attaches the part's bytes, and then a sort's sample, or in the last stage
/// a row group's metadata.
Task<PartReply> selectPart(Call& call, const PartArguments& arguments) {
  const sql::Plan plan = sql::planQuery(call.table(), arguments.query.sql);
  const sql::PartOrder& order = arguments.order;
  if (std::cmp_greater_equal(order.stage, plan.stages.size()) || order.partitions < 1)
    fail(Cause::BadQuery, "The query has no such part.");
  if (order.rows) co_await call.table().loadFiles({&*order.rows, 1});
  PartReply reply;
  sql::PartOutput output = co_await sql::runPart(call.table(), plan, order, call.blobs(), reply.dropped);
  if (plan.stages[order.stage].sink != sql::Sink::Result) {
    reply.pieces = std::move(output.pieces);
    call.attach(std::move(output.bytes));
    call.attach(std::move(output.sample));
    co_return reply;
  }
  WrittenGroups group = co_await writeRowGroups(plan.columns, output.batches, Labels(), {});
  call.attach(std::move(group.bytes));
  call.attach(std::move(group.metadata));
  co_return reply;
}

/// The blobs are a large sort's splitters, and the rows that one part has kept for it. Attaches those, band after band.
Task<std::vector<BandPart>> dealSelected(Call& call, const NoArguments&) {
  const Batch rows = concatenate(readBatches({nullptr, call.blobs()[1].view()}));
  Output bands;
  std::vector<BandPart> parts = co_await dealBatch(rows, call.blobs()[0].view(), bands);
  call.attach(std::move(bands));
  co_return parts;
}

/// The blobs are the metadata of the result's row groups. Attaches the end of its file.
void endSelect(Call& call, const QueryText& query) {
  const Projection result(sql::planQuery(call.table(), query.sql).columns);
  call.attach(writeFileEnd(call.table(), result, call.blobs(), std::nullopt, std::nullopt));
}

struct FunctionInfo {
  std::string name;
  std::string parameters;
  std::string summary;

  void fields(this auto& self, auto&& f) {
    f(1, "name", self.name);
    f(2, "parameters", self.parameters);
    f(3, "summary", self.summary);
  }
};

std::vector<FunctionInfo> functions(Call&, const NoArguments&) {
  std::vector<FunctionInfo> all;
  for (const sql::Function& function : sql::allFunctions())
    all.push_back({std::string(function.name), std::string(function.parameters), std::string(function.summary)});
  return all;
}

}  // namespace

Operations selectOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<validateSelect>("validateSelect"),
      operation<planSelect>("planSelect"),
      operation<selectPart>("selectPart"),
      operation<dealSelected>("dealSelected"),
      operation<endSelect>("endSelect"),
      operation<functions>("functions"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
