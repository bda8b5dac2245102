#include "api/operation.h"
#include "api/piece.h"
#include "arrow/record_batch.h"
#include "thrift/writer.h"
#include "vector/reshape.h"
#include "write/arrow_batch.h"
#include "write/arrow_schema.h"
#include "write/group_copy.h"
#include "write/parquet_file.h"
#include "write/row_groups.h"
#include "write/size_forecast.h"
#include "write/text_rows.h"

namespace floorplan {
namespace {

struct TextArguments {
  Piece piece;
  TextOptions options;

  void fields(this auto& self, auto&& f) {
    self.piece.fields(f);
    self.options.fields(f);
  }
};

TextCounts textHeader(Call& call, const TextArguments& arguments) {
  Output text;
  const TextCounts counts =
      writeTextHeader(text, Projection(call.table(), arguments.piece.columns).columns, arguments.options);
  call.attach(std::move(text));
  return counts;
}

Task<TextCounts> textRows(Call& call, const TextArguments& arguments) {
  const PieceRows rows = co_await readPiece(call, arguments.piece);
  Output text;
  const TextCounts counts =
      co_await writeTextRows(text, rows.projection.columns, rows.batches, arguments.options, call.table().salvages());
  call.attach(std::move(text));
  co_return counts;
}

Task<Labels> labelsOf(const Call& call, const Piece& piece, const PieceRows& rows) {
  if (!Labels::areNeeded(rows.projection)) co_return Labels();
  const RowSet set = piece.band ? RowSet::of(rows.numbers) : call.rows(piece.rows);
  co_await call.table().loadFiles(set.runs);
  co_return co_await Labels::read(call.table(), rows.projection, set.runs);
}

struct OptionsArguments {
  std::vector<FieldName> columns;
  WriteRequest request;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    self.request.fields(f);
  }
};

Task<WriteOptions> planParquet(Call& call, const OptionsArguments& arguments) {
  co_await call.loadRows(Range{0, 1});
  co_return chooseOptions(call.table(), Projection(call.table(), arguments.columns), arguments.request);
}

struct GroupArguments {
  Piece piece;
  bool partial = false;
  WriteOptions options;

  void fields(this auto& self, auto&& f) {
    self.piece.fields(f);
    f(3, "partial", self.partial);
    f(4, "options", self.options);
  }
};

/// Attaches the bytes of a piece's row groups, and their metadata for `parquetFooter`. Replies with the number of rows.
Task<int64_t> parquetGroup(Call& call, const GroupArguments& arguments) {
  const Piece& piece = arguments.piece;
  PieceRows rows = co_await readPiece(call, piece);
  int64_t count = 0;
  for (Batch& batch : rows.batches) {
    if (!arguments.partial) batch = completeRows(batch);
    count += static_cast<int64_t>(batch.size);
  }
  const Labels labels = co_await labelsOf(call, piece, rows);
  WrittenGroups group =
      co_await writeRowGroups(rows.projection.columns, rows.batches, labels, arguments.options, arguments.partial);
  call.attach(std::move(group.bytes));
  call.attach(std::move(group.metadata));
  co_return count;
}

struct ArrowStartArguments {
  std::vector<FieldName> columns;
  /// The rows to be written, unless they are filtered or sorted.
  std::optional<Range> asked;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "asked", self.asked);
  }
};

/// Attaches the start and the end of an Arrow stream. Replies with the units that its batches must give INT96.
Task<std::vector<TimeUnit>> arrowEnds(Call& call, const ArrowStartArguments& arguments) {
  const Table& table = call.table();
  const Projection projection(table, arguments.columns);
  const RowRuns rows{call.rowRange(arguments.asked.value_or(Range{0, table.rowCount()}))};
  std::vector<TimeUnit> units = co_await chooseInt96Units(table, projection, rows);
  arrow::Schema schema = arrowSchemaOf(projection, units);
  // Under salvage it is not yet known which rows will be left out.
  const bool isKnown = arguments.asked && !table.salvages();
  schema.metadata =
      arrowMetadataOf(table, projection, isKnown ? WrittenRows{rows[0].size(), rows[0].start} : WrittenRows{});
  call.attach(arrow::writeSchema(schema));
  Output end;
  arrow::appendEndOfStream(end);
  call.attach(std::move(end));
  co_return units;
}

struct ArrowArguments {
  Piece piece;
  std::vector<TimeUnit> int96Units;

  void fields(this auto& self, auto&& f) {
    self.piece.fields(f);
    f(1, "int96Units", self.int96Units);
  }
};

/// Attaches a record batch, after its dictionaries. Replies with the number of its rows.
Task<int64_t> arrowBatch(Call& call, const ArrowArguments& arguments) {
  const PieceRows rows = co_await readPiece(call, arguments.piece);
  const Labels labels = co_await labelsOf(call, arguments.piece, rows);
  const Batch batch = completeRows(concatenate(rows.batches));
  Output bytes;
  writeArrowBatch(bytes, arrowSchemaOf(rows.projection, arguments.int96Units), rows.projection.columns, batch, labels);
  call.attach(std::move(bytes));
  co_return batch.size;
}

struct CopyGroupArguments {
  Range rows;
  std::vector<int> columns;

  void fields(this auto& self, auto&& f) {
    f(1, "rows", self.rows);
    f(2, "columns", self.columns);
  }
};

/// Checks a row group. If it is sound, gives the bytes for the host to copy, and their metadata.
Task<std::optional<CopiedGroup>> copyGroup(Call& call, const CopyGroupArguments& arguments) {
  const std::span groups = call.table().groupsOf(call.rowRange(arguments.rows));
  std::optional<CopiedGroup> copied =
      groups.empty() ? std::nullopt : co_await planCopy(call.table(), groups[0], call.columns(arguments.columns));
  if (copied) call.attach(std::move(copied->metadata));
  co_return copied;
}

std::vector<Range> rowGroups(Call& call, const NoArguments&) {
  std::vector<Range> rows;
  for (const Group& group : call.table().groups()) rows.push_back(group.rows);
  return rows;
}

struct FooterArguments {
  std::vector<FieldName> columns;
  std::optional<Range> asked;
  std::optional<RepairNote> repair;

  void fields(this auto& self, auto&& f) {
    f(1, "columns", self.columns);
    f(2, "asked", self.asked);
    f(3, "repair", self.repair);
  }
};

void parquetFooter(Call& call, const FooterArguments& arguments) {
  call.attach(writeFileEnd(call.table(), Projection(call.table(), arguments.columns), call.blobs(), arguments.asked,
                           arguments.repair));
}

void parquetMagic(Call& call, const NoArguments&) {
  Output magic;
  magic += kMagic;
  call.attach(std::move(magic));
}

struct ForecastArguments {
  std::vector<Range> sampled;

  void fields(this auto& self, auto&& f) { f(1, "sampled", self.sampled); }
};

/// The blobs are the metadata of the row groups that were written.
Task<SizeForecast> forecastRewrite(Call& call, const ForecastArguments& arguments) {
  co_await call.loadRows(Range{0, call.table().rowCount()});
  co_return forecastSizes(call.table(), call.blobs(), arguments.sampled);
}

}  // namespace

Operations writeOperations() {
  // clang-format off
  static constexpr Operation kOperations[] = {
      operation<textHeader>("textHeader"),
      operation<textRows>("textRows"),
      operation<parquetMagic>("parquetMagic"),
      operation<planParquet>("planParquet"),
      operation<parquetGroup>("parquetGroup"),
      operation<arrowEnds>("arrowEnds"),
      operation<arrowBatch>("arrowBatch"),
      operation<rowGroups>("rowGroups"),
      operation<copyGroup>("copyGroup"),
      operation<parquetFooter>("parquetFooter"),
      operation<forecastRewrite>("forecastRewrite"),
  };
  // clang-format on
  return kOperations;
}

}  // namespace floorplan
