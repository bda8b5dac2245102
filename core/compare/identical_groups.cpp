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
  fingerprint.add(message(field.definedAt, " ", field.repeatsAt, " ", field.children.size(), " ", field.name));
  for (const Field& child : field.children) addLevels(fingerprint, child);
}

/// All that gives the same bytes another meaning.
void addType(Fingerprint& fingerprint, const Column& column) {
  fingerprint.add(column.typeName());
  addLevels(fingerprint, column.root);
  for (const Leaf& leaf : column.leaves) {
    const ValueType& type = leaf.type;
    fingerprint.add(message(type.name, " ", type.physical, " ", type.width, " ", type.unit,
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

/// What a column is where its file lacks it, or a field of it: a partition's value, or defaults.
void addAbsentValues(Fingerprint& fingerprint, const Part& part, const TableColumn& column) {
  if (column.partition >= 0 && part.partitionValues[column.partition])
    fingerprint.add(message("partition ", *part.partitionValues[column.partition]));
  for (const auto& [element, value] : column.defaults) fingerprint.add(message("default ", element, " ", value));
}

void addLiveRows(Fingerprint& fingerprint, const Table& table, const Group& group) {
  const GroupPlace place = table.placeOf(group);
  const RowRuns all{{0, group.rows.size()}};
  for (const Range run : place.deleted ? place.storedRows(all) : all) fingerprint.add(bytesOf(run));
}

}  // namespace

Task<std::string> fingerprintGroup(const ComparedColumns& columns, const Group& group, bool readsPages) {
  const Table& table = columns.table();
  const Part& part = table.parts()[group.part];
  if (!part.file || part.file->footer().decryption || part.file->isRebuilt()) co_return "";
  Fingerprint whole;
  addLiveRows(whole, table, group);
  std::deque<Fingerprint> chunks;
  Waves waves;
  for (const ComparedColumn& column : columns.all()) {
    addType(whole, table.column(column.own));
    addAbsentValues(whole, part, table.columns()[column.own]);
    const Column* stored = table.storedColumn(group, column.own);
    whole.add(stored ? "stored" : "absent");
    if (!stored) continue;
    addType(whole, *stored);
    for (int leaf = 0; std::cmp_less(leaf, stored->leaves.size()); ++leaf) {
      Result<Chunk> chunk = attempt([&] { return part.file->chunk(group.rowGroup, stored->firstLeaf + leaf); });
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
