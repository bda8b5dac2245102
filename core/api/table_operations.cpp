#include <map>

#include "api/call.h"
#include "api/snapshot.h"
#include "api/table_description.h"
#include "check/report.h"
#include "scan/cell_detail.h"
#include "scan/units.h"
#include "thrift/writer.h"
#include "write/text_rows.h"

namespace floorplan {
namespace {

/// What outlives a call, by the host's handle.
struct Held {
  std::shared_ptr<Table> table;
  std::shared_ptr<Unwrapper> unwrapper;
};

std::map<int, Held>& held() {
  static thread_local std::map<int, Held> byHandle;
  return byHandle;
}

Task<> open(Call& call) {
  const auto request = call.arguments().as<OpenRequest>();
  const OpenedTable opened = co_await openTable(request);
  if (!opened.table) co_return call.reply(opened.unwrap);
  call.json() = describeTable(opened);
  held()[call.handle()] = {opened.table};
}

Task<> close(Call& call) {
  if (const std::shared_ptr<Table> table = findTable(call.handle())) pageCache().forget(*table);
  held().erase(call.handle());
  co_return;
}

/// The next piece of an input's contents. The handle goes on naming the stream until it is closed.
Task<> unwrap(Call& call) {
  std::shared_ptr<Unwrapper>& slot = held()[call.handle()].unwrapper;
  const auto input = call.arguments().get<InputFile>("input");
  if (!slot)
    slot =
        std::make_shared<Unwrapper>(Source(0, input.size, input.isRemote), call.arguments().get<Wrapping>("wrapping"));
  const std::shared_ptr<Unwrapper> unwrapper = slot;
  call.attach(co_await unwrapper->next());
  call.reply(unwrapper->progress());
}

Task<> snapshot(Call& call) {
  call.attach(takeSnapshot(call.table()));
  co_return;
}

Task<> restore(Call& call) {
  held()[call.handle()] = {restoreSnapshot(call.blobs()[0].view(), call.arguments().get<Keys>("keys"))};
  co_return;
}

Task<> rows(Call& call) {
  const RowSet rows = call.rows();
  const std::vector<int> columns = call.columns();
  const RowBatch batch = co_await readBatch(call.table(), columns, rows,
                                            call.arguments().get<bool>("isWindow") ? Purpose::Window : Purpose::Gather);
  const auto preview = static_cast<size_t>(call.arguments().get<int32_t>("preview", INT32_MAX));
  co_await writeCells(call.json(), batch, {call.table().salvages(), preview});
}

Task<> cell(Call& call) {
  CellDetail detail = co_await readCellDetail(call.table(), call.rowRange().start, call.column());
  call.reply(detail);
  if (detail.bytes) call.attach(std::move(*detail.bytes));
}

Task<> batches(Call& call) {
  const auto bytes = call.arguments().get<int64_t>("bytes");
  co_return call.reply(planBatches(call.table(), call.columns(), call.rowRange(), bytes));
}

Task<> planCheck(Call& call) { co_return call.reply(planCheckUnits(call.table())); }

Task<> check(Call& call) {
  const auto unit = call.arguments().as<CheckUnit>();
  call.attach(thrift::serialize(co_await checkUnit(call.table(), unit)));
}

Task<> report(Call& call) {
  std::vector<CheckResult> results;
  for (const Output& blob : call.blobs())
    results.push_back(thrift::parseOr<CheckResult>(Cause::Io, "a check's result", blob.view()));
  co_return call.reply(makeReport(call.table(), call.arguments().get<Findings>("findings"), results));
}

Task<> reportFailure(Call& call) { co_return call.reply(makeReport(call.arguments().get<Finding>("finding"))); }

}  // namespace

std::shared_ptr<Table> findTable(int handle) {
  const auto found = held().find(handle);
  return found == held().end() ? nullptr : found->second.table;
}

Operations tableOperations() {
  static constexpr Operation kOperations[] = {
      {"open", open},           {"close", close}, {"unwrap", unwrap}, {"snapshot", snapshot},
      {"restore", restore},     {"rows", rows},   {"cell", cell},     {"batches", batches},
      {"planCheck", planCheck}, {"check", check}, {"report", report}, {"reportFailure", reportFailure}};
  return kOperations;
}

}  // namespace floorplan
