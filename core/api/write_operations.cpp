#include "api/call.h"
#include "thrift/writer.h"
#include "write/parquet_file.h"
#include "write/text_rows.h"

namespace floorplan {
namespace {

Task<RowBatch> batchOf(const Call& call) {
  const RowSet rows = call.rows();
  const std::vector<int> columns = call.columns();
  co_return co_await readBatch(call.table(), columns, rows, Purpose::Gather);
}

Task<> textHeader(Call& call) {
  const RowBatch none = co_await readBatch(call.table(), call.columns(), {}, Purpose::Gather);
  Output text;
  call.reply(writeTextHeader(text, none, call.arguments().as<TextOptions>()));
  call.attach(std::move(text));
}

Task<> textRows(Call& call) {
  const RowBatch batch = co_await batchOf(call);
  Output text;
  call.reply(co_await writeTextRows(text, batch, call.arguments().as<TextOptions>(), call.table().salvages()));
  call.attach(std::move(text));
}

/// A row group's bytes, and its metadata for `parquetFooter`.
Task<> parquetGroup(Call& call) {
  RowBatch batch = co_await batchOf(call);
  batch.keepCompleteRows();
  const Labels labels = co_await Labels::read(call.table(), call.columns(), call.rows());
  WrittenGroup group = co_await writeRowGroup(batch, labels);
  call.reply(batch.rows);
  call.attach(std::move(group.bytes));
  call.attach(std::move(group.metadata));
}

/// Checks a row group. If it is sound, gives the bytes for the host to copy, and their metadata.
Task<> copyGroup(Call& call) {
  const std::span groups = call.table().groupsOf(call.rowRange());
  std::optional<CopiedGroup> copied = groups.empty() ? std::nullopt : co_await planCopy(call.table(), groups[0]);
  if (!copied) co_return;
  call.reply(*copied);
  call.attach(std::move(copied->metadata));
}

Task<> rowGroups(Call& call) {
  std::vector<Range> rows;
  for (const Group& group : call.table().groups()) rows.push_back(group.rows);
  co_return call.reply(rows);
}

Task<> parquetFooter(Call& call) {
  co_return call.attach(writeFileEnd(call.table(), call.columns(), call.blobs(),
                                     call.arguments().get<std::optional<Range>>("asked"),
                                     call.arguments().get<std::optional<RepairNote>>("repair")));
}

Task<> parquetMagic(Call& call) {
  Output magic;
  co_return call.attach(std::move(magic += kMagic));
}

}  // namespace

Operations writeOperations() {
  static constexpr Operation kOperations[] = {{"textHeader", textHeader},      {"textRows", textRows},
                                              {"parquetMagic", parquetMagic},  {"parquetGroup", parquetGroup},
                                              {"rowGroups", rowGroups},        {"copyGroup", copyGroup},
                                              {"parquetFooter", parquetFooter}};
  return kOperations;
}

}  // namespace floorplan
