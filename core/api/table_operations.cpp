#include <map>

#include "api/lake_operations.h"
#include "api/piece.h"
#include "api/table_description.h"
#include "check/report.h"
#include "lake/open_lake.h"
#include "scan/cell_detail.h"
#include "scan/page_cache.h"
#include "scan/units.h"
#include "table/manifest.h"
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

struct OpenArguments {
  OpenRequest request;
  std::optional<lake::LakeRequest> lake;

  void fields(this auto& self, auto&& f) {
    self.request.fields(f);
    f(1, "lake", self.lake);
  }
};

struct OpenReply {
  std::optional<TableDescription> table;
  /// Without a table: the inputs to unwrap before asking again.
  std::vector<UnwrapOrder> unwrap;
  /// Or the files to add to the inputs, where the host could not list them.
  std::vector<lake::WantedFile> wanted;

  void fields(this auto& self, auto&& f) {
    f(1, "table", self.table);
    f(2, "unwrap", self.unwrap);
    f(3, "wanted", self.wanted);
  }
};

Task<OpenReply> open(Call& call, const OpenArguments& arguments) {
  std::vector<lake::WantedFile> wanted;
  const OpenedTable opened =
      co_await lake::openAnyTable(arguments.request, arguments.lake.value_or(lake::LakeRequest()), wanted);
  if (!opened.table) co_return OpenReply{.unwrap = opened.unwrap, .wanted = std::move(wanted)};
  held()[call.handle()] = {opened.table};
  co_return OpenReply{.table = describeTable(opened)};
}

void close(Call& call, const NoArguments&) {
  if (const std::shared_ptr<Table> table = findTable(call.handle())) pageCache().forget(*table);
  held().erase(call.handle());
}

struct UnwrapArguments {
  InputFile input;
  Wrapping wrapping{};

  void fields(this auto& self, auto&& f) {
    f(1, "input", self.input);
    f(2, "wrapping", self.wrapping);
  }
};

/// The next piece of an input's contents. The handle goes on naming the stream until it is closed.
Task<UnwrapProgress> unwrap(Call& call, const UnwrapArguments& arguments) {
  std::shared_ptr<Unwrapper>& slot = held()[call.handle()].unwrapper;
  const InputFile& input = arguments.input;
  if (!slot) slot = std::make_shared<Unwrapper>(Source(0, input.size, input.isRemote), arguments.wrapping);
  const std::shared_ptr<Unwrapper> unwrapper = slot;
  call.attach(co_await unwrapper->next());
  co_return unwrapper->progress();
}

/// Attaches a manifest and a snapshot, of which one is empty. The snapshot is that of a table with a log.
void manifest(Call& call, const NoArguments&) {
  const Table& table = call.table();
  call.attach(table.log() ? Output() : writeManifest(table));
  call.attach(table.log() ? lake::writeSnapshot(table) : Output());
}

struct FootersArguments {
  std::vector<Range> ranges;

  void fields(this auto& self, auto&& f) { f(1, "ranges", self.ranges); }
};

void footers(Call& call, const FootersArguments& arguments) {
  for (Output& bytes : readFooters(call.table(), arguments.ranges)) call.attach(std::move(bytes));
}

struct RestoreArguments {
  Keys keys;

  void fields(this auto& self, auto&& f) { f(1, "keys", self.keys); }
};

void restore(Call& call, const RestoreArguments& arguments) {
  const Bytes manifest = call.blobs()[0].view();
  held()[call.handle()] = {manifest.empty() ? lake::readSnapshot(call.blobs()[1].view(), arguments.keys)
                                            : readManifest(manifest, arguments.keys)};
}

struct RowsArguments {
  Piece piece;
  bool isWindow = false;
  std::optional<int32_t> preview;

  void fields(this auto& self, auto&& f) {
    self.piece.fields(f);
    f(1, "isWindow", self.isWindow);
    f(2, "preview", self.preview);
  }
};

/// A window of long values is refused before any is read, and the host then asks for it in pieces.
void checkWindowSize(const Call& call, const Piece& piece) {
  constexpr int64_t kLargestWindow = 32 * kMiB;
  const RowSet rows = call.rows(piece.rows);
  const std::vector<int> columns = columnsOf(findFields(call.table(), piece.columns));
  if (countRows(rows.runs) > 1 && decodedSize(call.table(), columns, rows.runs) > kLargestWindow)
    fail(Cause::TooLarge, "These rows are too long for one window.");
}

/// For a band of a sort, it attaches the rows' numbers, as doubles.
Task<JsonText> rows(Call& call, const RowsArguments& arguments) {
  const size_t preview = arguments.preview ? static_cast<size_t>(*arguments.preview) : SIZE_MAX;
  if (arguments.isWindow && !arguments.preview) checkWindowSize(call, arguments.piece);
  ReadOptions options{.purpose = arguments.isWindow ? Purpose::Window : Purpose::Gather};
  // A few bytes more show that the value goes on, wherever its characters end.
  if (arguments.preview) options.longestValue = preview + 8;
  const PieceRows rows = co_await readPiece(call, arguments.piece, options);
  JsonText cells;
  co_await writeCells(cells.text, rows.projection.columns, rows.batches, {call.table().salvages(), preview});
  Output numbers;
  for (const int64_t number : rows.numbers) numbers += bytesOf(static_cast<double>(number));
  if (arguments.piece.band) call.attach(std::move(numbers));
  co_return cells;
}

struct CellArguments {
  Range rows;
  FieldName column;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "column", self.column);
  }
};

Task<CellDetail> cell(Call& call, const CellArguments& arguments) {
  CellDetail detail = co_await readCellDetail(call.table(), call.rowRange(arguments.rows).start,
                                              findField(call.table(), arguments.column));
  if (detail.bytes) call.attach(std::move(*detail.bytes));
  co_return detail;
}

struct BatchesArguments {
  Range rows;
  std::vector<int> columns;
  int64_t bytes = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
    f(3, "bytes", self.bytes);
  }
};

std::vector<Range> batches(Call& call, const BatchesArguments& arguments) {
  return planBatches(call.table(), call.columns(arguments.columns), call.rowRange(arguments.rows), arguments.bytes);
}

struct BatchRowsArguments {
  /// In order.
  std::vector<Range> among;
  std::vector<int> columns;
  int64_t bytes = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "among", self.among);
    f(2, "columns", self.columns);
    f(3, "bytes", self.bytes);
  }
};

/// About how many of these rows take `bytes` once they are decoded. It looks at no other row group's metadata.
int64_t rowsInBatch(Call& call, const BatchRowsArguments& arguments) {
  const int64_t rows = countRows(arguments.among);
  const int64_t size = rows == 0 ? 0 : decodedSize(call.table(), call.columns(arguments.columns), arguments.among);
  return std::max<int64_t>(rows / ((size / std::max<int64_t>(arguments.bytes, 1)) + 1), 1);
}

std::vector<CheckUnit> planCheck(Call& call, const NoArguments&) { return planCheckUnits(call.table()); }

Task<> check(Call& call, const CheckUnit& unit) {
  call.attach(thrift::serialize(co_await checkUnit(call.table(), unit)));
}

struct ReportArguments {
  /// Those of opening.
  Findings findings;

  void fields(this auto& self, auto&& f) { f(1, "findings", self.findings); }
};

Report report(Call& call, const ReportArguments& arguments) {
  std::vector<CheckResult> results;
  for (const Output& blob : call.blobs())
    results.push_back(thrift::parseOr<CheckResult>(Cause::Io, "a check's result", blob.view()));
  return makeReport(call.table(), arguments.findings, results);
}

Report reportFailure(Call&, const Finding& failure) { return makeReport(failure); }

}  // namespace

std::shared_ptr<Table> findTable(int handle) {
  const auto found = held().find(handle);
  return found == held().end() ? nullptr : found->second.table;
}

Operations tableOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<open>("open"),
      operation<close>("close"),
      operation<unwrap>("unwrap"),
      operation<manifest>("manifest"),
      operation<footers>("footers"),
      operation<restore>("restore"),
      operation<rows>("rows"),
      operation<cell>("cell"),
      operation<batches>("batches"),
      operation<rowsInBatch>("rowsInBatch"),
      operation<versions>("versions"),
      operation<storedFiles>("storedFiles"),
      operation<tableAdvice>("tableAdvice"),
      operation<checkLog>("checkLog"),
      operation<planCheck>("planCheck"),
      operation<check>("check"),
      operation<report>("report"),
      operation<reportFailure>("reportFailure"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
