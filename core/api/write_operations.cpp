#include "api/operation.h"
#include "thrift/writer.h"
#include "write/parquet_file.h"
#include "write/text_rows.h"

namespace floorplan {
namespace {

/// Some columns of a range of rows, or of the rows that the first blob lists.
struct Piece {
  std::optional<Range> rows;
  std::vector<int> columns;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
  }
};

Task<RowBatch> batchOf(const Call& call, const Piece& piece) {
  const RowSet rows = call.rows(piece.rows);
  co_return co_await readBatch(call.table(), call.columns(piece.columns), rows, Purpose::Gather);
}

struct TextArguments {
  Piece piece;
  TextOptions options;

  void fields(this auto& self, auto&& f) {
    self.piece.fields(f);
    self.options.fields(f);
  }
};

Task<TextCounts> textHeader(Call& call, const TextArguments& arguments) {
  const RowBatch none = co_await readBatch(call.table(), call.columns(arguments.piece.columns), {}, Purpose::Gather);
  Output text;
  const TextCounts counts = writeTextHeader(text, none, arguments.options);
  call.attach(std::move(text));
  co_return counts;
}

Task<TextCounts> textRows(Call& call, const TextArguments& arguments) {
  const RowBatch batch = co_await batchOf(call, arguments.piece);
  Output text;
  const TextCounts counts = co_await writeTextRows(text, batch, arguments.options, call.table().salvages());
  call.attach(std::move(text));
  co_return counts;
}

/// Attaches a row group's bytes, and its metadata for `parquetFooter`. Replies with the number of its rows.
Task<int64_t> parquetGroup(Call& call, const Piece& piece) {
  RowBatch batch = co_await batchOf(call, piece);
  batch.keepCompleteRows();
  const Labels labels = co_await Labels::read(call.table(), piece.columns, call.rows(piece.rows));
  WrittenGroup group = co_await writeRowGroup(batch, labels);
  call.attach(std::move(group.bytes));
  call.attach(std::move(group.metadata));
  co_return batch.rows;
}

struct CopyGroupArguments {
  Range rows;

  void fields(this auto& self, auto&& f) { f(1, "rows", self.rows); }
};

/// Checks a row group. If it is sound, gives the bytes for the host to copy, and their metadata.
Task<std::optional<CopiedGroup>> copyGroup(Call& call, const CopyGroupArguments& arguments) {
  const std::span groups = call.table().groupsOf(call.rowRange(arguments.rows));
  std::optional<CopiedGroup> copied = groups.empty() ? std::nullopt : co_await planCopy(call.table(), groups[0]);
  if (copied) call.attach(std::move(copied->metadata));
  co_return copied;
}

std::vector<Range> rowGroups(Call& call, const NoArguments&) {
  std::vector<Range> rows;
  for (const Group& group : call.table().groups()) rows.push_back(group.rows);
  return rows;
}

struct FooterArguments {
  std::vector<int> columns;
  std::optional<Range> asked;
  std::optional<RepairNote> repair;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "asked", self.asked);
    f(3, "repair", self.repair);
  }
};

void parquetFooter(Call& call, const FooterArguments& arguments) {
  call.attach(
      writeFileEnd(call.table(), call.columns(arguments.columns), call.blobs(), arguments.asked, arguments.repair));
}

void parquetMagic(Call& call, const NoArguments&) {
  Output magic;
  magic += kMagic;
  call.attach(std::move(magic));
}

}  // namespace

Operations writeOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<textHeader>("textHeader"),
      operation<textRows>("textRows"),
      operation<parquetMagic>("parquetMagic"),
      operation<parquetGroup>("parquetGroup"),
      operation<rowGroups>("rowGroups"),
      operation<copyGroup>("copyGroup"),
      operation<parquetFooter>("parquetFooter"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
