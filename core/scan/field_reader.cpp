#include "scan/field_reader.h"

#include "base/compact_sort.h"
#include "table/widening.h"
#include "vector/cell_text.h"
#include "vector/reshape.h"

namespace floorplan {

std::vector<TableField> wholeColumns(const Table& table, std::span<const int> columns) {
  std::vector<TableField> fields;
  for (const int column : columns) fields.push_back(TableField::of(table, column));
  return fields;
}

std::vector<int> columnsOf(std::span<const TableField> fields) {
  std::vector<int> columns;
  for (const TableField& field : fields) columns.push_back(field.column);
  compactSort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  return columns;
}

bool holdsVariant(const Field& field) {
  return field.shape == Shape::Variant || std::ranges::any_of(field.children, holdsVariant);
}

std::optional<int> storedLeaf(const Table& table, const Group& group, int column, int leaf) {
  const Column* stored = table.storedColumn(group, column);
  return stored && isStoredAlike(*stored, table.column(column)) ? std::optional(stored->firstLeaf + leaf)
                                                                : std::nullopt;
}

FieldReader::FieldReader(const Table& table, const Group& group, TableField field, const RowRuns& wanted,
                         ReadOptions options)
    : table_(table), group_(group), field_(field), stored_(table.storedColumn(group, field.column)) {
  const Column& column = table.column(field.column);
  const bool isAlike = !stored_ || isStoredAlike(*stored_, column);
  const auto sources = isAlike ? std::nullopt : mapLeaves(*stored_, column);
  isSpelled_ = !isAlike && !sources;
  const FieldType type = isSpelled_ ? FieldType::of(*stored_) : field.type(table);
  assembler_.emplace(type, table.salvages());
  if (!stored_) return;
  field_.isShapeOnly &= !isSpelled_ && type.field->leafCount > 0;
  options.salvage = table.salvages();
  const int first = type.field->firstLeaf;
  for (int leaf = first; leaf < first + (field_.isShapeOnly ? 1 : type.field->leafCount); ++leaf)
    addLeaf(sources ? (*sources)[leaf].leaf : leaf, sources ? std::optional((*sources)[leaf]) : std::nullopt, wanted,
            options);
}

void FieldReader::addLeaf(int storedLeaf, std::optional<LeafSource> source, const RowRuns& wanted,
                          ReadOptions options) {
  const GroupPlace place = table_.placeOf(group_);
  Result<Chunk> chunk =
      attempt([&] { return table_.partOf(group_).file->chunk(group_.rowGroup, stored_->firstLeaf + storedLeaf); });
  if (!chunk) {
    chunk.error().file = place.file;
    return leaves_.push_back({.loss = std::make_shared<const Finding>(chunk.error())});
  }
  // Only plain bytes still make sense when they are cut short.
  const Kind kind = chunk->leaf().type.kind;
  if (holdsVariant(stored_->root) || !(kind == Kind::Binary || chunk->leaf().type.isText()) ||
      chunk->leaf().type.width > 0)
    options.longestValue = SIZE_MAX;
  leaves_.push_back(
      {std::make_unique<ChunkReader>(std::move(*chunk), place, wanted, options), nullptr, std::move(source)});
}

Slice FieldReader::converted(const Slice& slice, const LeafSource& source, const Leaf& leaf) const {
  const ValueType& from = stored_->leaves[source.leaf].type;
  Slice result;
  Output value;
  for (Cursor cursor(slice); !cursor.atEnd();) {
    if (cursor.loss()) {
      result.addLost(1, cursor.loss());
      cursor.skipRow();
      continue;
    }
    const uint8_t definition = source.definitions[cursor.definition()];
    value.clear();
    if (definition == leaf.maxDefinition) appendConverted(value, from, leaf.type, cursor.value());
    if (cursor.repetition() <= source.maxRepetition) result.push(leaf, cursor.repetition(), definition, value.view());
    cursor.advance();
  }
  return result;
}

Task<> FieldReader::readLeaf(size_t index, std::span<const Range> runs, Slice& slice) {
  const LeafReader& leaf = leaves_[index];
  if (leaf.loss && !table_.salvages()) fail(*leaf.loss);
  if (leaf.loss) co_return slice.addLost(static_cast<size_t>(countRows(runs)), leaf.loss);
  slice = co_await leaf.chunk->read(runs);
  if (leaf.source)
    slice = converted(slice, *leaf.source, table_.column(field_.column).leaves[field_.field->firstLeaf + index]);
}

VectorPtr absentVector(const Table& table, const Group& group, TableField field, size_t rows) {
  const FieldType type = field.type(table);
  if (!type.isFlat()) {
    const VectorPtr none = Assembler(type, false).assemble(std::vector<Slice>(type.field->leafCount), 0);
    return take(none, std::vector<uint32_t>(rows, kNoRow));
  }
  const int partition = table.columns()[field.column].partition;
  std::optional<Bytes> value;
  if (partition >= 0) value = table.partOf(group).partitionValues[partition];
  return constantVector(type.value().width, value, rows);
}

Task<VectorPtr> FieldReader::read(std::span<const Range> runs) {
  const auto rows = static_cast<size_t>(countRows(runs));
  if (!stored_) co_return absentVector(table_, group_, field_, rows);
  std::vector<Slice> slices(leaves_.size());
  if (leaves_.size() == 1) {
    co_await readLeaf(0, runs, slices[0]);
  } else {
    Tasks reads;
    for (size_t i = 0; i < leaves_.size(); ++i) reads.push_back(readLeaf(i, runs, slices[i]));
    co_await whenAll(std::move(reads));
  }
  const VectorPtr vector =
      field_.isShapeOnly ? assembler_->assembleShape(slices[0], rows) : assembler_->assemble(slices, rows);
  co_return isSpelled_ ? spell(FieldType::of(*stored_), *vector, {.salvage = table_.salvages()}) : vector;
}

}  // namespace floorplan
