#include "query/pruning.h"

#include <algorithm>
#include <cmath>

#include "column/key.h"
#include "format/page_index.h"
#include "format/statistics.h"
#include "query/literal.h"
#include "query/value_test.h"

namespace floorplan {
namespace {

/// The keys that a test can accept, where that is known.
std::optional<KeySet> acceptedKeys(const Test& test, const ValueType& type) {
  if (test.form == Test::Form::Keys) return test.comparesText ? std::nullopt : std::optional(test.keys);
  const std::string prefix(test.pattern->prefix());
  if (test.negated || test.matchesShownText || prefix.empty() || (type.kind != Kind::String && type.kind != Kind::Json))
    return std::nullopt;
  // No byte of UTF-8 is 0xFF, so the last can always be raised.
  std::string after = prefix;
  ++after.back();
  return KeySet(prefix, after);
}

/// Statistics with their bounds as keys.
struct KeyBounds {
  Bounds bounds;
  std::string min;
  std::string max;

  KeyBounds(const ValueType& type, const Bounds& given) : bounds(given) {
    if (!given.min) return;
    min = keyOf(type, *given.min);
    max = keyOf(type, *given.max);
  }
};

/// A count of nulls is believed only when it is zero: Polars gives every page its whole chunk's, and then calls a page
/// all null if that happens to be its size. Pages of nulls cost next to nothing to read.
bool mayMatch(const Test& test, const std::optional<KeySet>& keys, const ValueType& type, const KeyBounds& known) {
  if (test.form == Test::Form::Null) return test.negated || known.bounds.nulls != 0;
  if (!keys || !known.bounds.min) return true;
  // Bounds leave out NaN, which is above every number.
  if (type.isFloat() && known.bounds.nans != 0 && keys->contains(keyBytes(keyOfDouble(NAN)))) return true;
  return (known.min > known.max && !known.min.starts_with(known.max)) || keys->overlaps(known.min, known.max);
}

/// The values that a test accepts, as they are stored, if they are only so many.
std::optional<std::vector<std::string>> storedPoints(const Test& test, const ValueType& type) {
  const auto keys = test.form == Test::Form::Keys && !test.comparesText ? test.keys.points() : std::nullopt;
  if (!keys) return std::nullopt;
  std::vector<std::string> values;
  for (const Bytes key : *keys) {
    std::optional<std::string> value = storedValueOf(type, key);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

/// Such a test is likely to fail a whole dictionary.
bool isSelective(const Test& test) {
  return test.form == Test::Form::Pattern ? !test.negated : test.form == Test::Form::Keys && test.keys.points();
}

/// What is known of one column chunk. Each part is read once, however many tests use it.
struct ChunkFacts {
  Chunk chunk;
  KeyBounds whole;
  std::vector<const Test*> tests;
  std::optional<BloomFilter> bloom;
  std::optional<PageBounds> index;
  std::vector<std::pair<Range, KeyBounds>> pages;
  VectorPtr dictionary;

  const ValueType& type() const { return chunk.leaf().type; }
};

Task<> readBloom(ChunkFacts& facts) {
  const Chunk& chunk = facts.chunk;
  // A filter as large as its chunk saves nothing.
  const bool isWorthIt = chunk.bloomFilter && chunk.bloomFilter->size() <= std::max(chunk.bytes.size(), 64 * kKiB);
  if (isWorthIt &&
      std::ranges::any_of(facts.tests, [&](const Test* test) { return storedPoints(*test, facts.type()).has_value(); }))
    facts.bloom = co_await readBloomFilter(chunk);
}

Task<> readPageIndex(ChunkFacts& facts) {
  const Chunk& chunk = facts.chunk;
  const auto usesBounds = [&](const Test* test) { return !test->pattern || acceptedKeys(*test, facts.type()); };
  if (!chunk.columnIndex || !chunk.offsetIndex || std::ranges::none_of(facts.tests, usesBounds)) co_return;
  std::optional<std::vector<PageLocation>> locations;
  Tasks reads;
  reads.push_back(readInto(readPageBounds(chunk), facts.index));
  reads.push_back(readInto(readPageLocations(chunk), locations));
  co_await whenAll(std::move(reads));
  if (!facts.index || !locations || facts.index->pageCount() != locations->size()) co_return;
  for (size_t page = 0; const PageEntry& entry : PageMap::ofIndex(chunk, *locations).pages)
    facts.pages.emplace_back(entry.rowRange(),
                             KeyBounds(facts.type(), boundsOf(chunk, facts.index->statistics(page++))));
}

/// Only for a few selective tests, and chunks much larger than their dictionary.
Task<> readDictionary(ChunkFacts& facts) {
  constexpr size_t kMostTests = 8;
  const Chunk& chunk = facts.chunk;
  const int64_t size = chunk.file->extent().start + chunk.meta.dataPageOffset - chunk.bytes.start;
  const bool mayPay = facts.tests.size() <= kMostTests &&
                      std::ranges::any_of(facts.tests, [](const Test* test) { return isSelective(*test); });
  if (!mayPay || !chunk.usesOnlyDictionary() || size <= 0 || size > std::min(chunk.bytes.size() / 4, 8 * kMiB))
    co_return;
  ChunkInput input(chunk, {});
  Result<UnpackedPage> page = co_await attempt(input.unpack({chunk.bytes.start, chunk.bytes.start + size}, 0));
  if (!page || !page->frame.isDictionary()) co_return;
  Result<Values> values = attempt([&] { return decodeDictionary(chunk.leaf(), page->frame, std::move(page->bytes)); });
  if (values) facts.dictionary = vectorOf(std::make_shared<const Values>(std::move(*values)));
}

bool anyPasses(const Table& table, const Test& test, const Vector& values) {
  return ValueTest(table, test).run(values, RowMask(values.size, true)).any();
}

std::optional<SkipReason> ruleOutByLog(const Table& table, int part, const Test& test) {
  const FieldType field = test.field.type(table);
  if (!field.isFlat() || !table.trusts({part, kLoggedStatistics})) return std::nullopt;
  const ValueType& type = field.value();
  const LoggedValues logged = table.log()->valuesOf(part, test.field.column, *field.field);
  if (logged.isConstant) {
    if (anyPasses(table, test, *constantVector(type.width, logged.min, 1))) return std::nullopt;
    return table.columns()[test.field.column].partition >= 0 ? SkipReason::Partition : SkipReason::Statistics;
  }
  const KeyBounds bounds(type, {logged.min, logged.max, logged.nulls, logged.nans});
  const std::optional<KeySet> keys = test.form == Test::Form::Null ? std::nullopt : acceptedKeys(test, type);
  return mayMatch(test, keys, type, bounds) ? std::nullopt : std::optional(SkipReason::Statistics);
}

/// Rules out a whole file without its footer.
std::optional<SkipReason> ruleOutByLog(const Table& table, int part, const Filter& filter) {
  if (filter.form == Filter::Form::Test) return ruleOutByLog(table, part, filter.test);
  const bool isAny = filter.form == Filter::Form::Any;
  std::optional<SkipReason> reason = isAny ? std::optional(SkipReason::Statistics) : std::nullopt;
  // One child that may match keeps the file of an Any, and one that cannot rules out that of an All.
  for (size_t i = 0; i < filter.children.size() && reason.has_value() == isAny; ++i)
    reason = ruleOutByLog(table, part, filter.children[i]);
  return reason;
}

/// Narrows one row group down, by what it has read of the group so far.
class GroupPruner {
 public:
  GroupPruner(const Table& table, const Group& group, const Filter& filter)
      : table_(table), group_(group), filter_(filter), whole_{0, group.rows.size()} {
    noteTests(filter);
  }

  Candidates candidates() const { return candidatesOf(filter_); }

  /// Reads one more thing of each chunk.
  Task<> read(Task<> (*readPart)(ChunkFacts&)) {
    Waves waves;
    for (auto& [field, facts] : facts_) {
      if (facts) waves.add(readPart(*facts), 64 * kKiB);
    }
    co_await waves.run();
  }

 private:
  /// Nothing unless the field has a chunk that is stored as the table has it, and whose metadata has not been found
  /// wrong.
  std::optional<ChunkFacts> factsOf(TableField field) const {
    if (field.field->leafCount == 0 || (field.field->shape != Shape::Value && !field.isShapeOnly)) return std::nullopt;
    const std::optional<int> leaf = boundingLeaf(table_, group_, field.column, field.field->firstLeaf);
    if (!leaf || !table_.trusts({group_.part, *leaf})) return std::nullopt;
    Result<Chunk> chunk = attempt([&] { return table_.partOf(group_).file->chunk(group_.rowGroup, *leaf); });
    if (!chunk || chunk->leaf().maxRepetition > 0) return std::nullopt;
    KeyBounds whole(chunk->leaf().type, boundsOf(*chunk));
    return ChunkFacts{std::move(*chunk), std::move(whole)};
  }

  void noteTests(const Filter& filter) {
    for (const Filter& child : filter.children) noteTests(child);
    if (filter.form != Filter::Form::Test) return;
    auto known = facts_.find(filter.test.field);
    if (known == facts_.end()) known = facts_.emplace(filter.test.field, factsOf(filter.test.field)).first;
    if (known->second) known->second->tests.push_back(&filter.test);
  }

  Candidates candidatesOf(const Test& test) const {
    if (!table_.storedColumn(group_, test.field.column)) {
      const bool isPartition = table_.columns()[test.field.column].partition >= 0;
      if (anyPasses(table_, test, *absentVector(table_, group_, test.field, 1))) return {{whole_}};
      return {{}, isPartition ? SkipReason::Partition : SkipReason::Statistics};
    }
    const std::optional<ChunkFacts>& facts = facts_.at(test.field);
    if (!facts) return {{whole_}};
    const std::optional<KeySet> keys = test.form == Test::Form::Null ? std::nullopt : acceptedKeys(test, facts->type());
    if (!mayMatch(test, keys, facts->type(), facts->whole)) return {{}, SkipReason::Statistics};
    const auto points = facts->bloom ? storedPoints(test, facts->type()) : std::nullopt;
    if (points && std::ranges::none_of(*points, [&](Bytes value) { return facts->bloom->mayContain(value); }))
      return {{}, SkipReason::BloomFilter};
    if (facts->dictionary && isSelective(test) && !anyPasses(table_, test, *facts->dictionary))
      return {{}, SkipReason::Dictionary};
    if (facts->pages.empty()) return {{whole_}};
    RowRuns runs;
    const GroupPlace place = table_.placeOf(group_);
    for (const auto& [stored, bounds] : facts->pages) {
      const Range rows = place.liveRows(stored);
      if (!rows.empty() && mayMatch(test, keys, facts->type(), bounds)) addRun(runs, rows);
    }
    return {std::move(runs), SkipReason::PageIndex};
  }

  Candidates candidatesOf(const Filter& filter) const {
    if (filter.form == Filter::Form::Test) return candidatesOf(filter.test);
    if (filter.condition) return {{whole_}};
    // The rows that any child leaves are those that not all of them rule out.
    const bool isAll = filter.form == Filter::Form::All;
    Candidates result{{whole_}};
    for (size_t i = 0; i < filter.children.size() && !result.rows.empty(); ++i) {
      const Candidates child = candidatesOf(filter.children[i]);
      result = {intersectRuns(result.rows, isAll ? child.rows : invertRuns(child.rows, whole_)),
                child.rows.empty() ? child.reason : SkipReason::PageIndex};
    }
    if (!isAll) result.rows = invertRuns(result.rows, whole_);
    if (!result.rows.empty()) result.reason = SkipReason::PageIndex;
    return result;
  }

  const Table& table_;
  const Group& group_;
  const Filter& filter_;
  Range whole_;
  std::map<TableField, std::optional<ChunkFacts>> facts_;
};

}  // namespace

Names namesOf(SkipReason) {
  static constexpr std::string_view kNames[] = {"partition", "statistics", "page-index", "bloom-filter", "dictionary"};
  return kNames;
}

std::optional<SkipReason> ruleOutGroup(const Table& table, const Group& group, const Filter& filter) {
  if (table.log()) {
    const std::optional<SkipReason> reason = ruleOutByLog(table, group.part, filter);
    if (reason || !table.parts()[group.part].file) return reason;
  }
  const Candidates candidates = GroupPruner(table, group, filter).candidates();
  return candidates.rows.empty() ? std::optional(candidates.reason) : std::nullopt;
}

Task<Candidates> findCandidates(const Table& table, const Group& group, const Filter& filter) {
  if (table.parts()[group.part].loss) co_return Candidates{{{0, group.rows.size()}}};
  GroupPruner pruner(table, group, filter);
  Candidates candidates = pruner.candidates();
  for (const auto readPart : {readBloom, readPageIndex, readDictionary}) {
    if (candidates.rows.empty()) break;
    co_await pruner.read(readPart);
    candidates = pruner.candidates();
  }
  co_return candidates;
}

}  // namespace floorplan
