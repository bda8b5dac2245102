#include "compare/matching.h"

#include "compare/digest.h"
#include "scan/scanner.h"

namespace floorplan::compare {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// One row, or without a key, several that are equal. Counting those keeps a table of few distinct rows from filling a
/// partition.
struct Entry {
  /// Of the key, or of the whole row.
  Hash identity;
  uint64_t row : 50;
  uint64_t count : 14;
  /// Of the other columns. It is left off where there is no key.
  Hash content;

  static constexpr uint64_t kMostCount = (1 << 14) - 1;
  static size_t storedSize(bool hasKey) { return sizeof(Entry) - (hasKey ? 0 : sizeof(Hash)); }
  int64_t number() const { return static_cast<int64_t>(row); }
};

/// Finds entries by their identity.
class EntryIndex {
 public:
  explicit EntryIndex(std::span<const Entry> entries) : entries_(entries) {
    slots_.assign(std::bit_ceil((2 * uint64_t{entries.size()}) + 1), kNone);
  }

  /// The position of an entry with this identity, or else `kNone`, for the caller to fill in.
  uint32_t& slotOf(Hash identity) {
    const size_t mask = slots_.size() - 1;
    size_t at = static_cast<size_t>(identity.low) & mask;
    while (slots_[at] != kNone && entries_[slots_[at]].identity != identity) at = (at + 1) & mask;
    return slots_[at];
  }

 private:
  std::span<const Entry> entries_;
  Buffer<uint32_t> slots_;
};

bool hasKey(const ComparedColumns& columns) { return std::ranges::any_of(columns.all(), &ComparedColumn::isKey); }

void hashBatch(const ComparedColumns& columns, const Batch& batch, Scanner& scanner, int64_t firstRow,
               Buffer<Entry>& entries) {
  const bool isKeyed = hasKey(columns);
  RowHasher identity;
  RowHasher content;
  for (size_t i = 0; i < batch.vectors.size(); ++i)
    (isKeyed && !columns.all()[i].isKey ? content : identity).add(columns.type(i), batch.vectors[i]);
  Entry* added = entries.extend(batch.size);
  for (size_t row = 0; row < batch.size; ++row) {
    added[row] = {identity.at(row), static_cast<uint64_t>(firstRow + scanner.rowAt(row)), 1,
                  isKeyed ? content.at(row) : Hash{}};
  }
}

Task<> hashRows(const ComparedColumns& columns, const RowRuns& rows, int64_t firstRow, Buffer<Entry>& entries) {
  if (rows.empty()) co_return;
  const Table& table = columns.table();
  // One group at a time keeps the entries in the table's order, so every run marks the same among equal rows.
  for (const Group& group : table.groupsOf({rows.front().start, rows.back().end})) {
    for (Scanner scanner(table, group, columns.fields(), runsWithin(rows, group.rows)); scanner.next();) {
      hashBatch(columns, columns.convert(co_await scanner.readAll()), scanner, firstRow, entries);
      co_await yieldToHost();
    }
  }
}

/// Counts each entry in an earlier one that is equal, and leaves it a count of 0. Returns the first row that was so.
std::optional<int64_t> mergeEqual(std::span<Entry> entries) {
  std::optional<int64_t> repeated;
  EntryIndex index(entries);
  for (uint32_t position = 0; position < entries.size(); ++position) {
    Entry& entry = entries[position];
    uint32_t& earlier = index.slotOf(entry.identity);
    if (earlier == kNone || entries[earlier].count == Entry::kMostCount) {
      earlier = position;
      continue;
    }
    ++entries[earlier].count;
    entry.count = 0;
    if (!repeated) repeated = entry.number();
  }
  return repeated;
}

Dealt dealEntries(std::span<const Entry> entries, bool isKeyed, uint32_t partitions) {
  const auto partitionOf = [&](uint32_t at) { return static_cast<uint32_t>(entries[at].identity.high) % partitions; };
  Dealt dealt;
  for (const Buffer<uint32_t>& partition : positionsByPart(entries.size(), partitions, partitionOf)) {
    for (const uint32_t position : partition) {
      if (entries[position].count == 0) continue;
      // A copy of a fixed size is a few instructions. What it has too many of falls in the buffer's slack.
      store(dealt.bytes.extend(Entry::storedSize(isKeyed)), entries[position]);
    }
    dealt.endPart();
  }
  return dealt;
}

Buffer<Entry> readEntries(std::span<const Output> parts, bool isKeyed) {
  const size_t size = Entry::storedSize(isKeyed);
  Buffer<Entry> entries;
  for (const Output& part : parts) {
    Entry* next = entries.extend(part.size() / size);
    // Without a key this reads on into the next entry, or the slack, for a `content` that is never looked at.
    for (size_t at = 0; at + size <= part.size(); at += size) *next++ = load<Entry>(part.data() + at);
  }
  return entries;
}

/// For each entry, the position of the first that has its identity.
Buffer<uint32_t> findFirsts(std::span<const Entry> entries) {
  EntryIndex index(entries);
  Buffer<uint32_t> firsts(entries.size());
  for (uint32_t position = 0; position < entries.size(); ++position) {
    uint32_t& first = index.slotOf(entries[position].identity);
    if (first == kNone) first = position;
    firsts[position] = first;
  }
  return firsts;
}

Mark unpairedMark(const Entry& entry, int64_t count, const Pieces& pieces) {
  const int64_t row = entry.number();
  return {row, row, static_cast<int32_t>(count), pieces.isAfter(row) ? Change::Added : Change::Removed};
}

/// Where one table has a row more often than the other, its last ones are marked.
void markSurplus(std::span<const Entry> entries, const Pieces& pieces, Buffer<Mark>& marks) {
  const Buffer<uint32_t> firsts = findFirsts(entries);
  const auto signOf = [&](const Entry& entry) -> int64_t { return pieces.isAfter(entry.number()) ? 1 : -1; };
  Buffer<int64_t> balances;
  balances.assign(entries.size(), 0);
  for (size_t i = 0; i < entries.size(); ++i)
    balances[firsts[i]] += signOf(entries[i]) * static_cast<int64_t>(entries[i].count);
  for (size_t i = entries.size(); i-- > 0;) {
    int64_t& balance = balances[firsts[i]];
    const int64_t surplus = std::min(balance * signOf(entries[i]), static_cast<int64_t>(entries[i].count));
    if (surplus <= 0) continue;
    balance -= surplus * signOf(entries[i]);
    marks.push(unpairedMark(entries[i], surplus, pieces));
  }
}

/// Returns a row whose key repeats, if there is one. The first table's entries come first.
std::optional<int64_t> markByKey(std::span<const Entry> entries, const Pieces& pieces, Buffer<Mark>& marks) {
  const Buffer<uint32_t> firsts = findFirsts(entries);
  std::vector<bool> isPaired(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    if (firsts[i] == i) continue;
    const int64_t before = entries[firsts[i]].number();
    const int64_t after = entries[i].number();
    if (isPaired[firsts[i]] || pieces.isAfter(before) || !pieces.isAfter(after)) return after;
    isPaired[firsts[i]] = true;
    isPaired[i] = true;
    if (entries[firsts[i]].content == entries[i].content) continue;
    marks.push({before, before, 1, Change::Before});
    marks.push({after, before, 1, Change::After});
  }
  for (size_t i = 0; i < entries.size(); ++i) {
    if (!isPaired[i]) marks.push(unpairedMark(entries[i], 1, pieces));
  }
  return std::nullopt;
}

Dealt dealMarks(std::span<const Mark> marks, const Pieces& pieces) {
  const auto pieceOf = [&](uint32_t at) { return pieces.indexOf(marks[at].row); };
  Dealt dealt;
  for (const Buffer<uint32_t>& piece : positionsByPart(marks.size(), pieces.ends.size(), pieceOf)) {
    for (const uint32_t position : piece) dealt.bytes += bytesOf(marks[position]);
    dealt.endPart();
  }
  return dealt;
}

}  // namespace

Names namesOf(Change) {
  static constexpr std::string_view kNames[] = {"removed", "added", "before", "after"};
  return kNames;
}

Task<Step> hashPiece(const ComparedColumns& columns, const PieceToHash& piece) {
  const bool isKeyed = hasKey(columns);
  const RowRuns identical = intersectRuns(piece.identical, {&piece.rows, 1});
  Buffer<Entry> entries;
  co_await hashRows(columns, invertRuns(identical, piece.rows), piece.firstRow, entries);
  if (isKeyed) co_await hashRows(columns.onlyKey(), identical, piece.firstRow, entries);
  const std::optional<int64_t> repeated = mergeEqual(entries);
  if (isKeyed && repeated) co_return Step{.repeated = repeated};
  co_return Step{dealEntries(entries, isKeyed, std::max(piece.partitions, 1))};
}

Step matchPartition(std::span<const Output> parts, bool hasKey, const Pieces& pieces) {
  const Buffer<Entry> entries = readEntries(parts, hasKey);
  Buffer<Mark> marks;
  if (!hasKey)
    markSurplus(entries, pieces, marks);
  else if (const std::optional<int64_t> repeated = markByKey(entries, pieces, marks))
    return {.repeated = repeated};
  return {dealMarks(marks, pieces)};
}

}  // namespace floorplan::compare
