#include "write/size_forecast.h"

#include <cmath>

#include "scan/selection.h"
#include "write/group_record.h"
#include "write/parquet_file.h"

namespace floorplan {
namespace {

double ratio(int64_t a, int64_t b) { return b == 0 ? 1 : static_cast<double>(a) / static_cast<double>(b); }
int64_t scaled(int64_t size, double factor) { return std::llround(static_cast<double>(size) * factor); }

/// The sizes of just what was written.
struct Written {
  int64_t rows = 0;
  int64_t groups = 0;
  int64_t filters = 0;
  std::vector<ColumnSizes> columns;

  void add(const Table& table, const GroupRecord& group) {
    rows += group.rows;
    ++groups;
    std::span chunks(group.chunks);
    for (int column = 0; column < table.columnCount(); ++column) {
      const size_t leaves = table.column(column).leaves.size();
      for (const ChunkRecord& chunk : chunks.first(leaves)) add(columns[column], chunk.meta);
      chunks = chunks.subspan(leaves);
    }
  }

  void add(ColumnSizes& column, const ColumnMetaData& meta) {
    column.after += meta.totalCompressedSize;
    filters += meta.bloomFilterLength.value_or(0);
    const Encoding encoding = meta.encodingStats->back().encoding;
    if (!std::ranges::contains(column.encodings, encoding)) column.encodings.push_back(encoding);
  }
};

/// What these rows of a column take in the source, if its bytes lie evenly among each group's rows.
int64_t storedBytes(const Table& table, int column, std::span<const Range> rows) {
  int64_t bytes = 0;
  for (const Range run : rows) {
    for (const Group& group : table.groupsOf(run))
      bytes += scaled(table.sizeOf(group, column).stored, ratio(group.rows.within(run).size(), group.rows.size()));
  }
  return bytes;
}

int64_t endSize(const Table& table, std::span<const Output> groups, bool isSorted) {
  std::vector<FieldName> all;
  for (int column = 0; column < table.columnCount(); ++column) all.push_back({column});
  const std::optional<Range> asked = isSorted ? std::nullopt : std::optional(Range{0, table.rowCount()});
  return std::ssize(writeFileEnd(table, Projection(table, all), groups, asked, std::nullopt));
}

}  // namespace

SizeForecast forecastSizes(const Table& table, std::span<const Output> groups, std::span<const Range> sampled) {
  Written written{.columns = std::vector<ColumnSizes>(table.columnCount())};
  for (const Output& records : groups) {
    for (const GroupRecord& group : GroupRecords::parse(records.view()).groups) written.add(table, group);
  }
  const bool isSorted = sampled.empty() && written.rows > 0;
  const double byRows = ratio(table.rowCount(), written.rows);
  const int64_t bareEnd = endSize(table, {}, isSorted);
  SizeForecast forecast{
      .after = kMagicSize + bareEnd + scaled(endSize(table, groups, isSorted) - bareEnd + written.filters, byRows),
      .rowGroups = scaled(written.groups, byRows),
      .isExact = written.rows == table.rowCount(),
      .columns = std::move(written.columns)};
  for (const Part& part : table.parts()) forecast.before += part.file ? part.file->extent().size() : 0;
  const Range all{0, table.rowCount()};
  for (int index = 0; ColumnSizes& column : forecast.columns) {
    column.name = table.column(index).name();
    column.before = storedBytes(table, index, {&all, 1});
    // The source's sizes show which parts of a column are heavier than those that were tried.
    const int64_t tried = forecast.isExact ? 0 : storedBytes(table, index, sampled);
    column.after = scaled(column.after, tried > 0 ? ratio(column.before, tried) : byRows);
    forecast.after += column.after;
    ++index;
  }
  return forecast;
}

}  // namespace floorplan
