#include "scan/leaf_reader.h"

#include "column/cell_reader.h"
#include "table/widening.h"

namespace floorplan {

const Leaf& leafOf(const Table& table, LeafRef ref) {
  static const Leaf kText = makeColumn(element::string(), "").leaves[0];
  return ref.leaf == LeafRef::kCellText ? kText : table.column(ref.column).leaves[ref.leaf];
}

std::optional<int> storedLeaf(const Table& table, const Group& group, LeafRef ref) {
  const Column* stored = table.storedColumn(group, ref.column);
  if (!stored || ref.leaf == LeafRef::kCellText || !isStoredAlike(*stored, table.column(ref.column)))
    return std::nullopt;
  return stored->firstLeaf + ref.leaf;
}

LeafReader::LeafReader(const Table& table, const Group& group, LeafRef ref, const RowRuns& wanted, Purpose purpose)
    : table_(table),
      group_(group),
      ref_(ref),
      leaf_(leafOf(table, ref)),
      stored_(table.storedColumn(group, ref.column)),
      isDirect_(storedLeaf(table, group, ref).has_value()) {
  if (!stored_) return;
  if (!isDirect_ && ref.leaf != LeafRef::kCellText) {
    if (auto sources = mapLeaves(*stored_, table.column(ref.column))) source_ = std::move((*sources)[ref.leaf]);
  }
  const bool needsOne = isDirect_ || source_;
  const int first = source_ ? source_->leaf : isDirect_ ? ref.leaf : 0;
  const GroupPlace place = table.placeOf(group);
  for (int leaf = first; leaf < (needsOne ? first + 1 : std::ssize(stored_->leaves)); ++leaf) {
    Result<Chunk> chunk =
        attempt([&] { return table.partOf(group).file->chunk(group.rowGroup, stored_->firstLeaf + leaf); });
    if (chunk) {
      chunks_.push_back(
          {std::make_unique<ChunkReader>(std::move(*chunk), place, wanted, ReadOptions{table.salvages(), purpose})});
      continue;
    }
    chunk.error().file = place.file;
    chunks_.push_back({.loss = std::make_shared<const Finding>(chunk.error())});
  }
}

namespace {

size_t countRows(std::span<const Range> runs) {
  int64_t rows = 0;
  for (const Range run : runs) rows += run.size();
  return static_cast<size_t>(rows);
}

}  // namespace

Task<> LeafReader::readChunk(size_t index, std::span<const Range> runs, Slice& slice) {
  const StoredChunk& chunk = chunks_[index];
  if (chunk.loss && !table_.salvages()) fail(*chunk.loss);
  if (chunk.loss)
    slice.addLost(countRows(runs), chunk.loss);
  else
    slice = co_await chunk.reader->read(runs);
}

Slice constantSlice(const Table& table, const Group& group, LeafRef ref, size_t rows) {
  const Leaf& leaf = leafOf(table, ref);
  const TableColumn& column = table.columns()[ref.column];
  auto page = std::make_shared<Page>(Page{.entries = rows, .rows = rows, .maxDefinition = leaf.maxDefinition});
  auto values = std::make_shared<Values>(leaf.type.width);
  if (column.partition >= 0 && table.partOf(group).partitionValues[column.partition]) {
    appendConverted(values->storage, column.column->leaves[0].type, leaf.type,
                    *table.partOf(group).partitionValues[column.partition]);
    values->endValue();
    page->indices.assign(rows, 0);
    page->isIndexed = true;
    page->valueCount = rows;
  } else {
    page->definitions.assign(rows, 0);
  }
  page->values = std::move(values);
  Slice slice;
  slice.add({.page = page, .end = rows, .valueCount = page->valueCount, .rows = rows});
  return slice;
}

Slice LeafReader::converted(const Slice& slice) const {
  const ValueType& from = stored_->leaves[source_->leaf].type;
  Slice result;
  Output value;
  for (Cursor cursor(slice); !cursor.atEnd();) {
    if (cursor.loss()) {
      result.addLost(1, cursor.loss());
      cursor.skipRow();
      continue;
    }
    const uint8_t definition = source_->definitions[cursor.definition()];
    value.clear();
    if (definition == leaf_.maxDefinition) appendConverted(value, from, leaf_.type, cursor.value());
    if (cursor.repetition() <= source_->maxRepetition)
      result.push(leaf_, cursor.repetition(), definition, value.view());
    cursor.advance();
  }
  return result;
}

Slice LeafReader::spelled(std::span<const Slice> leaves, size_t rows) const {
  Slice result;
  CellReader cells(*stored_, leaves, {.salvage = table_.salvages()});
  Loss loss;
  for (size_t row = 0; row < rows; ++row) {
    const Cell cell = cells.next();
    if (cell.loss && (!loss || loss->cause != cell.loss->cause)) loss = std::make_shared<const Finding>(*cell.loss);
    if (cell.loss)
      result.addLost(1, loss);
    else
      result.push(leaf_, 0, cell.state == Cell::State::Text ? 1 : 0, cell.text);
  }
  return result;
}

Task<Slice> LeafReader::read(std::span<const Range> runs) {
  if (!stored_) co_return constantSlice(table_, group_, ref_, countRows(runs));
  std::vector<Slice> slices(chunks_.size());
  if (chunks_.size() == 1) {
    co_await readChunk(0, runs, slices[0]);
  } else {
    Tasks reads;
    for (size_t i = 0; i < chunks_.size(); ++i) reads.push_back(readChunk(i, runs, slices[i]));
    co_await whenAll(std::move(reads));
  }
  if (isDirect_) co_return std::move(slices[0]);
  co_return source_ ? converted(slices[0]) : spelled(slices, countRows(runs));
}

}  // namespace floorplan
