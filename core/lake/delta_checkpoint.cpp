#include "lake/delta_checkpoint.h"

#include <array>
#include <charconv>

#include "base/limits.h"
#include "lake/data_files.h"
#include "scan/scanner.h"
#include "vector/cell_text.h"

namespace floorplan::lake {
namespace {

/// A checkpoint has a row for each file of the table, so the fields of `add` are read one by one.
constexpr Bytes kAddFields[] = {"path",  "size",         "modificationTime", "partitionValues",
                                "stats", "stats_parsed", "deletionVector"};
enum AddField : uint8_t { Path, Size, ModificationTime, PartitionValues, Stats, ParsedStats, DeletionVectorField };
/// These are few, and are read as the JSON that a commit would have.
constexpr Bytes kOtherActions[] = {"protocol", "metaData", "sidecar"};

const Field* findColumn(const Table& table, Bytes name, int& position) {
  for (position = 0; position < table.columnCount(); ++position) {
    if (table.column(position).name() == name) return &table.column(position).root;
  }
  return nullptr;
}

/// The text of the fields of one batch of `add` actions.
class AddCells {
 public:
  AddCells(const Table& table, std::span<const TableField> fields, const Batch& batch) {
    for (size_t i = 0; i < fields.size(); ++i) {
      const auto known = std::ranges::find(kAddFields, fields[i].field->name) - std::begin(kAddFields);
      cells_[known].emplace(fields[i].type(table), *batch.vectors[i], CellOptions{});
    }
  }

  std::optional<FileAction> at(size_t row) {
    const std::optional<Bytes> path = text(Path, row);
    if (!path) return std::nullopt;
    FileAction action{.size = saneCount(number(Size, row)),
                      .modificationTime = number(ModificationTime, row).value_or(0)};
    action.setPath(*path);
    action.statistics = text(Stats, row).or_else([&] { return text(ParsedStats, row); }).value_or("");
    if (const auto map = text(PartitionValues, row); map && map != "{}")
      action.setPartitionValues(JsonDocument(*map).root());
    if (const auto vector = text(DeletionVectorField, row)) action.setVector(JsonDocument(*vector).root());
    return action;
  }

 private:
  std::optional<Bytes> text(AddField field, size_t row) {
    const Cell cell = cells_[field] ? cells_[field]->at(row) : Cell();
    return cell.state == Cell::State::Text ? std::optional(cell.text) : std::nullopt;
  }

  std::optional<int64_t> number(AddField field, size_t row) {
    const Bytes digits = text(field, row).value_or("");
    int64_t value = 0;
    const bool isNumber = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
    return isNumber ? std::optional(value) : std::nullopt;
  }

  std::array<std::optional<CellText>, std::size(kAddFields)> cells_;
};

Task<> readAdds(const Table& table, Actions& actions) {
  int column = 0;
  const Field* add = findColumn(table, "add", column);
  std::vector<TableField> fields;
  for (const Bytes name : kAddFields) {
    if (add && add->shape == Shape::Struct && add->child(name)) fields.push_back({column, add->child(name)});
  }
  const RowRuns all{{0, table.rowCount()}};
  co_await scan(table, fields, all, [&](const Batch& batch, Scanner&) {
    AddCells cells(table, fields, batch);
    for (size_t row = 0; row < batch.size; ++row) {
      if (std::optional<FileAction> action = cells.at(row)) actions.adds.push_back(std::move(*action));
    }
    checkFileCount(actions.adds.size());
  });
}

/// Finds the few rows that have such an action by one leaf, and reads only those.
Task<> readOthers(const Table& table, Bytes kind, Actions& actions) {
  TableField field;
  field.field = findColumn(table, kind, field.column);
  if (!field.field) co_return;
  const TableField shape{field.column, field.field, true};
  const RowRuns all{{0, table.rowCount()}};
  std::vector<int64_t> rows;
  co_await scan(table, {&shape, 1}, all, [&](const Batch& batch, Scanner& scanner) {
    for (size_t row = 0; row < batch.size; ++row) {
      if (!batch.vectors[0]->isNull(row)) rows.push_back(scanner.rowAt(row));
    }
    checkFileCount(rows.size());
  });
  const RowSet found = RowSet::of(rows);
  for (const Batch& batch : co_await gather(table, {&field, 1}, found, {.purpose = Purpose::Gather})) {
    CellText cells(field.type(table), *batch.vectors[0], {});
    for (size_t row = 0; row < batch.size; ++row) actions.add(kind, JsonDocument(cells.at(row).text).root());
  }
}

Task<> readParquet(SourceRef source, Actions& actions) {
  SchemaPool schemas;
  std::vector<Part> parts;
  parts.push_back(co_await openParquet(source, {}, schemas, false));
  const Table table(std::move(parts), false, false);
  if (table.rowCount() > 4 * limits::kTableFiles) checkFileCount(SIZE_MAX);
  Tasks reads;
  reads.push_back(readAdds(table, actions));
  for (const Bytes kind : kOtherActions) reads.push_back(readOthers(table, kind, actions));
  co_await whenAll(std::move(reads));
}

Task<> readPart(const TableFolder& folder, int file, Actions& actions) {
  if (folder.path(file).ends_with(".json"))
    co_return co_await folder.readEach({file}, [&](size_t, Bytes text) { actions = parseActions(text); });
  const Result<void> read = co_await attempt(readParquet(folder.source(file), actions));
  if (!read) fail(inLogFile(read.error(), folder.path(file)));
}

Task<> readParts(const TableFolder& folder, std::span<const int> files, Actions& actions) {
  Waves waves;
  for (const int file : files) waves.add(readPart(folder, file, actions), folder.source(file).size + kMiB);
  co_await waves.run();
}

}  // namespace

Task<Actions> readCheckpoint(const TableFolder& folder, std::span<const int> files) {
  Actions actions;
  co_await readParts(folder, files, actions);
  std::vector<int> sidecars;
  for (const Bytes path : actions.sidecars)
    sidecars.push_back(folder.require(message("_delta_log/_sidecars/", path.substr(path.rfind('/') + 1)), "a sidecar"));
  for (const int sidecar : sidecars) {
    if (!folder.path(sidecar).ends_with(".parquet"))
      fail(Cause::LogDamaged, folder.path(sidecar), " is a sidecar, but is not Parquet.");
  }
  co_await readParts(folder, sidecars, actions);
  actions.removes.clear();
  co_return actions;
}

}  // namespace floorplan::lake
