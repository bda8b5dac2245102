#include "compare/identical_groups.h"

#include "compare/digest.h"

namespace floorplan::compare {
namespace {

/// Each piece is hashed together with the hash of those before it.
class Fingerprint {
 public:
  void add(Bytes piece) {
    const std::array<Hash, 2> both{hash_, Hash::of(piece)};
    hash_ = Hash::of(bytesOf(both));
  }
  std::string text() const { return message(static_cast<int64_t>(hash_.low), " ", static_cast<int64_t>(hash_.high)); }

 private:
  Hash hash_;
};

void addLevels(Fingerprint& fingerprint, const Field& field) {
  fingerprint.add(message(field.definedAt, " ", field.repeatsAt));
  for (const Field& child : field.children) addLevels(fingerprint, child);
}

/// All that gives the same bytes another meaning.
void addType(Fingerprint& fingerprint, const Column& column) {
  fingerprint.add(column.typeName());
  addLevels(fingerprint, column.root);
  for (const Leaf& leaf : column.leaves) {
    const ValueType& type = leaf.type;
    fingerprint.add(message(leaf.path, " ", type.name, " ", type.physical, " ", type.width, " ", type.unit,
                            type.hasLegacyCalendar ? " legacy" : ""));
  }
}

/// It goes on to the next structure, since some writers record too small a size.
Task<> addPages(Fingerprint& fingerprint, const Chunk& chunk) {
  constexpr int64_t kStep = 4 * kMiB;
  const int64_t end = std::min(std::max(chunk.bytes.end, chunk.file->nextStructure(chunk)), chunk.file->dataEnd());
  for (int64_t at = chunk.bytes.start; at < end; at += kStep) {
    const SharedBytes bytes = co_await chunk.file->source().read({at, std::min(at + kStep, end)});
    fingerprint.add(bytes.view);
  }
}

Task<> fingerprintChunk(Chunk chunk, bool readsPages, Fingerprint& fingerprint) {
  fingerprint.add(message(chunk.meta.codec, " ", chunk.meta.numValues, " ", chunk.bytes.size()));
  if (readsPages) co_await addPages(fingerprint, chunk);
}

/// A partition's value, or nothing for nulls.
void addAbsentValue(Fingerprint& fingerprint, const Table& table, const Group& group, int column) {
  const VectorPtr value = absentVector(table, group, TableField::of(table, column), 1);
  if (!value->isNull(0)) fingerprint.add(value->value(0));
}

}  // namespace

Task<std::string> fingerprintGroup(const ComparedColumns& columns, const Group& group, bool readsPages) {
  const Table& table = columns.table();
  const File& file = *table.partOf(group).file;
  if (file.footer().decryption || file.isRebuilt() || file.rowGroup(group.rowGroup).numRows != group.rows.size())
    co_return "";
  Fingerprint whole;
  whole.add(message(group.rows.size()));
  std::deque<Fingerprint> chunks;
  Waves waves;
  for (const ComparedColumn& column : columns.all()) {
    const Column& own = table.column(column.own);
    addType(whole, own);
    const bool isStored = table.storedColumn(group, column.own) != nullptr;
    whole.add(isStored ? "stored" : "absent");
    if (!isStored) addAbsentValue(whole, table, group, column.own);
    for (int leaf = 0; isStored && std::cmp_less(leaf, own.leaves.size()); ++leaf) {
      const std::optional<int> stored = storedLeaf(table, group, column.own, leaf);
      if (!stored) co_return "";
      Result<Chunk> chunk = attempt([&] { return file.chunk(group.rowGroup, *stored); });
      if (!chunk) co_return "";
      const int64_t weight = std::min(chunk->bytes.size(), 4 * kMiB);
      waves.add(fingerprintChunk(std::move(*chunk), readsPages, chunks.emplace_back()), weight);
    }
  }
  co_await waves.run();
  for (const Fingerprint& chunk : chunks) whole.add(chunk.text());
  co_return whole.text();
}

}  // namespace floorplan::compare
