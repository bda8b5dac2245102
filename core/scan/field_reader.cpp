#include "scan/field_reader.h"

#include <numeric>

#include "base/compact_sort.h"
#include "scan/conform.h"
#include "table/promotion.h"
#include "table/widening.h"
#include "vector/cell_text.h"
#include "vector/reshape.h"

namespace floorplan {
namespace {

/// In a table with a log: the position in its file of the leaf that is one of the table's, unless that is repeated.
std::optional<int> leafBehind(const Column& stored, const Column& declared, int leaf) {
  const Field* from = &stored.root;
  const Field* to = &declared.root;
  while (from && to->shape == Shape::Struct && from->shape == Shape::Struct) {
    const Field& child = *std::prev(std::ranges::upper_bound(to->children, leaf, {}, &Field::firstLeaf));
    from = counterpart(*to, child, *from);
    to = &child;
  }
  if (!from || from->shape != Shape::Value || to->shape != Shape::Value ||
      !isStoredAs(stored.leaves[from->firstLeaf].type, declared.leaves[leaf].type))
    return std::nullopt;
  return stored.firstLeaf + from->firstLeaf;
}

std::shared_ptr<Vector> copyOf(const VectorPtr& vector) {
  std::vector<uint32_t> rows(vector->size);
  std::iota(rows.begin(), rows.end(), 0);
  return take(vector, rows);
}

}  // namespace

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

std::vector<const Field*> pathTo(const Field& root, const Field& field) {
  std::vector<const Field*> path;
  for (const Field* at = &root; at != &field; path.push_back(at))
    at = &*std::prev(std::ranges::upper_bound(at->children, field.element, {}, &Field::element));
  return path;
}

bool holdsVariant(const Field& field) {
  return field.shape == Shape::Variant || std::ranges::any_of(field.children, holdsVariant);
}

std::optional<int> storedLeaf(const Table& table, const Group& group, int column, int leaf) {
  const Column* stored = table.storedColumn(group, column);
  return stored && !table.log() && isStoredAlike(*stored, table.column(column))
             ? std::optional(stored->firstLeaf + leaf)
             : std::nullopt;
}

std::optional<int> boundingLeaf(const Table& table, const Group& group, int column, int leaf) {
  const Column* stored = table.storedColumn(group, column);
  return stored && table.log() ? leafBehind(*stored, table.column(column), leaf)
                               : storedLeaf(table, group, column, leaf);
}

FieldReader::FieldReader(const Table& table, const Group& group, TableField field, const RowRuns& wanted,
                         ReadOptions options)
    : table_(table), group_(group), field_(field), stored_(table.storedColumn(group, field.column)) {
  options.salvage = table.salvages();
  if (table.log()) {
    if (stored_) planConforming(wanted, options);
    return;
  }
  const Column& column = table.column(field.column);
  const bool isAlike = !stored_ || isStoredAlike(*stored_, column);
  const auto sources = isAlike ? std::nullopt : mapLeaves(*stored_, column);
  isSpelled_ = !isAlike && !sources;
  const FieldType type = isSpelled_ ? FieldType::of(*stored_) : field.type(table);
  assembler_.emplace(type, table.salvages());
  if (!stored_) return;
  field_.isShapeOnly &= !isSpelled_ && type.field->leafCount > 0;
  const int first = type.field->firstLeaf;
  for (int leaf = first; leaf < first + (field_.isShapeOnly ? 1 : type.field->leafCount); ++leaf)
    addLeaf(sources ? (*sources)[leaf].leaf : leaf, sources ? std::optional((*sources)[leaf]) : std::nullopt, wanted,
            options);
}

void FieldReader::planConforming(const RowRuns& wanted, ReadOptions options) {
  storedField_ = &stored_->root;
  declaredField_ = &table_.column(field_.column).root;
  for (const Field* step : pathTo(*declaredField_, *field_.field)) {
    const Field* own = counterpart(*declaredField_, *step, *storedField_);
    if (!own) break;
    storedField_ = own;
    declaredField_ = step;
  }
  field_.isShapeOnly &=
      declaredField_ == field_.field && storedField_->shape != Shape::Value && storedField_->leafCount > 0;
  assembler_.emplace(FieldType{stored_, storedField_}, table_.salvages());
  const GroupPlace place = table_.placeOf(group_);
  const RowRuns rows = place.deleted ? withShortGaps(place.storedRows(wanted)) : wanted;
  for (int leaf = 0; leaf < (field_.isShapeOnly ? 1 : storedField_->leafCount); ++leaf)
    addLeaf(storedField_->firstLeaf + leaf, std::nullopt, rows, options);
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
  const Part& part = table.parts()[group.part];
  const TableColumn& column = table.columns()[field.column];
  const FieldType type = field.type(table);
  if (part.loss) {
    if (!table.salvages()) fail(*part.loss);
    const auto lost = take(defaultVector(column, *field.field, 1), std::vector<uint32_t>(rows, kNoRow));
    lost->lost = {{0, rows, part.loss}};
    return lost;
  }
  if (column.partition >= 0 && type.isFlat())
    return constantVector(type.value().width, part.partitionValues[column.partition], rows);
  // A field has its default only inside structs that have theirs.
  const auto hasDefault = [&](const Field* step) { return column.defaults.contains(step->element); };
  const bool isInsideNull =
      !column.defaults.empty() && (!hasDefault(&column.column->root) ||
                                   !std::ranges::all_of(pathTo(column.column->root, *field.field), hasDefault));
  return defaultVector(isInsideNull ? TableColumn{column.column} : column, *field.field, rows);
}

Task<VectorPtr> FieldReader::read(std::span<const Range> runs) {
  return stored_ && table_.log() ? readLive(runs) : readStored(runs);
}

Task<VectorPtr> FieldReader::readLive(std::span<const Range> runs) {
  const GroupPlace place = table_.placeOf(group_);
  if (!place.deleted) co_return conformed(co_await readStored(runs));
  const RowRuns stored = place.storedRows(runs);
  const RowRuns covered = withShortGaps(stored);
  Buffer<uint32_t> positions;
  findPositions(stored, covered, positions);
  co_return conformed(take(co_await readStored(covered), positions));
}

VectorPtr FieldReader::conformed(const VectorPtr& vector) const {
  if (field_.isShapeOnly) return vector;
  VectorPtr result = conform(vector, {stored_, storedField_}, table_.columns()[field_.column], *declaredField_);
  for (const Field* parent = declaredField_; const Field* step : pathTo(*declaredField_, *field_.field))
    result = result->children[step - std::exchange(parent, step)->children.data()];
  if (result->lost.size() == vector->lost.size()) return result;
  const std::shared_ptr<Vector> marked = copyOf(result);
  marked->lost = vector->lost;
  return marked;
}

Task<VectorPtr> FieldReader::readStored(std::span<const Range> runs) {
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
