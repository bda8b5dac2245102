#include "compare/changes.h"

#include <numeric>

#include "compare/changed_cells.h"
#include "scan/scanner.h"
#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan::compare {
namespace {

/// A row's place and its change in one number, by which a pair's `Before` sorts just ahead of its `After`.
struct Rank {
  int64_t number;

  static constexpr int64_t kChanges = 4;
  static Rank of(const Mark& mark) { return {(mark.place * kChanges) + static_cast<int64_t>(mark.change)}; }
  Change change() const { return static_cast<Change>(number % kChanges); }
};

/// The positions of `keys` in their order.
Buffer<uint32_t> orderOf(std::span<const int64_t> keys) {
  Buffer<uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t position) { return keys[position]; });
  return order;
}

Buffer<Mark> readMarks(std::span<const Output> parts) {
  Buffer<Mark> marks;
  Buffer<int64_t> rows;
  for (const Output& part : parts) {
    for (size_t at = 0; at + sizeof(Mark) <= part.size(); at += sizeof(Mark)) {
      const auto mark = load<Mark>(part.data() + at);
      marks.push(mark);
      rows.push(mark.row);
    }
  }
  Buffer<Mark> sorted;
  for (const uint32_t position : orderOf(rows)) sorted.push(marks[position]);
  return sorted;
}

/// The rows at these positions, each as often as its mark says, with their ranks as a last vector.
Batch rankedRows(const Batch& rows, std::span<const Mark> marks, std::span<const uint32_t> positions) {
  Buffer<uint32_t> repeated;
  VectorBuilder ranks(sizeof(Rank));
  for (const uint32_t position : positions) {
    for (int32_t i = 0; i < marks[position].count; ++i) {
      repeated.push(position);
      ranks.add(bytesOf(Rank::of(marks[position])));
    }
  }
  Batch ranked = take(rows, repeated);
  ranked.vectors.push_back(ranks.finish());
  return ranked;
}

/// The rows in their order, and the change of each.
std::pair<Batch, std::vector<Change>> sortRanked(std::span<const Output> parts) {
  std::vector<Batch> batches;
  for (const Output& part : parts) std::ranges::move(readBatches({nullptr, part.view()}), std::back_inserter(batches));
  Batch rows = concatenate(batches);
  Buffer<int64_t> ranks(rows.size);
  copyBytes(ranks.data(), rows.vectors.back()->data, rows.size * sizeof(Rank));
  rows.vectors.pop_back();
  const Buffer<uint32_t> order = orderOf(ranks);
  std::vector<Change> changes;
  for (const uint32_t position : order) changes.push_back(Rank{ranks[position]}.change());
  return {take(rows, order), std::move(changes)};
}

/// Counts the changed cells, and returns for each row whether it is listed.
std::vector<bool> compareCells(const Schema& schema, const Batch& rows, std::span<const Change> changes,
                               double tolerance, ChangeCounts& counts) {
  Buffer<uint32_t> pairs;
  std::vector<bool> isListed(rows.size);
  for (uint32_t row = 0; row < rows.size; ++row) {
    if (changes[row] == Change::Before) pairs.push(row);
    isListed[row] = changes[row] == Change::Added || changes[row] == Change::Removed;
  }
  counts.cells.push_back(0);
  for (size_t c = 0; c < rows.vectors.size(); ++c) {
    const Buffer<uint32_t> differing =
        differingPairs(FieldType::of(schema.columns[c + 1]), rows.vectors[c], pairs, tolerance);
    counts.cells.push_back(std::ssize(differing));
    for (const uint32_t pair : differing) {
      isListed[pairs[pair]] = true;
      isListed[pairs[pair] + 1] = true;
    }
  }
  return isListed;
}

/// The rows next to `rows`, among which are their other halves.
std::vector<int64_t> withNeighbours(std::span<const int64_t> rows, int64_t rowCount) {
  std::set<int64_t> near;
  for (const int64_t row : rows) {
    if (row >= rowCount) fail(Cause::BadQuery, "There is no row ", row, ": the changes have ", rowCount, ".");
    near.insert({std::max<int64_t>(row - 1, 0), row, std::min(row + 1, rowCount - 1)});
  }
  return {near.begin(), near.end()};
}

}  // namespace

Task<Dealt> fetchMarked(const ComparedColumns& columns, std::span<const Output> parts, const Pieces& pieces) {
  const Buffer<Mark> marks = readMarks(parts);
  std::vector<int64_t> numbers;
  for (const Mark& mark : marks) numbers.push_back(mark.row - (pieces.isAfter(mark.row) ? pieces.firstAfter : 0));
  const Batch rows = columns.convert(concatenate(
      co_await gather(columns.table(), columns.fields(), RowSet::of(numbers), {.purpose = Purpose::Gather})));
  const auto pieceOf = [&](uint32_t at) { return pieces.indexOf(marks[at].place); };
  Dealt dealt;
  for (const Buffer<uint32_t>& positions : positionsByPart(marks.size(), pieces.ends.size(), pieceOf)) {
    if (!positions.empty()) appendBatch(dealt.bytes, rankedRows(rows, marks, positions));
    dealt.endPart();
    co_await yieldToHost();
  }
  co_return dealt;
}

ListedChanges listChanges(const Schema& schema, std::span<const Output> parts, double tolerance) {
  const auto [rows, changes] = sortRanked(parts);
  ChangeCounts counts;
  const std::vector<bool> isListed = compareCells(schema, rows, changes, tolerance, counts);
  Buffer<uint32_t> listed;
  VectorBuilder names(0);
  for (uint32_t row = 0; row < rows.size; ++row) {
    if (!isListed[row]) continue;
    listed.push(row);
    names.add(nameOf(changes[row]));
    counts.changed += changes[row] == Change::Before ? 1 : 0;
    counts.added += changes[row] == Change::Added ? 1 : 0;
    counts.removed += changes[row] == Change::Removed ? 1 : 0;
  }
  Batch kept = listed.size() == rows.size ? rows : take(rows, listed);
  kept.vectors.insert(kept.vectors.begin(), names.finish());
  return {std::move(kept), std::move(counts)};
}

Task<std::vector<RowChange>> describeChanges(const Table& changes, std::span<const int64_t> rows, double tolerance) {
  std::vector<RowChange> changed(rows.size());
  if (rows.empty()) co_return changed;
  std::vector<int> columns(changes.columnCount());
  std::iota(columns.begin(), columns.end(), 0);
  const std::vector<int64_t> near = withNeighbours(rows, changes.rowCount());
  const Batch batch = concatenate(
      co_await gather(changes, wholeColumns(changes, columns), RowSet::of(near), {.purpose = Purpose::Window}));
  Buffer<uint32_t> pairs;
  std::vector<size_t> askedAs;
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto position = static_cast<uint32_t>(std::ranges::lower_bound(near, rows[i]) - near.begin());
    const Names names = namesOf(Change{});
    const auto change =
        static_cast<Change>(std::ranges::find(names, batch.vectors[0]->value(position)) - names.begin());
    changed[i].change = change;
    if (change != Change::Before && change != Change::After) continue;
    pairs.push(change == Change::After ? position - 1 : position);
    askedAs.push_back(i);
  }
  for (int32_t c = 1; c < changes.columnCount(); ++c) {
    for (const uint32_t pair : differingPairs(FieldType::of(changes.column(c)), batch.vectors[c], pairs, tolerance))
      changed[askedAs[pair]].columns.push_back(c);
  }
  co_return changed;
}

}  // namespace floorplan::compare
