#include "query/pruning.h"

#include <algorithm>
#include <cmath>

#include "column/key.h"
#include "format/page_index.h"
#include "format/statistics.h"
#include "query/literal.h"
#include "query/value_test.h"
#include "scan/row_batch.h"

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

/// A count of nulls is believed only when it is zero: Polars gives every page its whole chunk's, and then calls a page
/// all null if that happens to be its size. Pages of nulls cost next to nothing to read.
bool mayMatch(const Test& test, const Leaf& leaf, const Bounds& bounds) {
  if (leaf.maxRepetition > 0) return true;
  if (test.form == Test::Form::Null) return test.negated || bounds.nulls != 0;
  const std::optional<KeySet> keys = bounds.min ? acceptedKeys(test, leaf.type) : std::nullopt;
  if (!keys) return true;
  // Bounds leave out NaN, which is above every number.
  if (leaf.type.isFloat() && bounds.nans != 0 && keys->contains(keyBytes(keyOfDouble(NAN)))) return true;
  const std::string min = keyOf(leaf.type, *bounds.min);
  const std::string max = keyOf(leaf.type, *bounds.max);
  return (min > max && !min.starts_with(max)) || keys->overlaps(min, max);
}

/// The chunk behind a test, if it is stored as the table has it and nothing in its metadata has been found wrong.
std::optional<Chunk> trustedChunk(const Table& table, const Group& group, const Test& test) {
  const std::optional<int> leaf = storedLeaf(table, group, test.ref);
  if (!leaf || !table.trusts({group.part, *leaf})) return std::nullopt;
  Result<Chunk> chunk = attempt([&] { return table.partOf(group).file->chunk(group.rowGroup, *leaf); });
  return chunk ? std::optional(std::move(*chunk)) : std::nullopt;
}

std::optional<SkipReason> ruleOutTest(const Table& table, const Group& group, const Test& test) {
  const Leaf& leaf = leafOf(table, test.ref);
  if (!table.storedColumn(group, test.ref.column)) {
    uint8_t passes = 0;
    ValueTest(test, leaf.type).run(constantSlice(table, group, test.ref, 1), &passes);
    if (passes != 0) return std::nullopt;
    return table.columns()[test.ref.column].partition >= 0 ? SkipReason::Partition : SkipReason::Statistics;
  }
  const std::optional<Chunk> chunk = trustedChunk(table, group, test);
  return !chunk || mayMatch(test, leaf, boundsOf(*chunk)) ? std::nullopt : std::optional(SkipReason::Statistics);
}

Task<bool> bloomRulesOut(const Chunk& chunk, const Test& test) {
  // A filter as large as its chunk saves nothing.
  const bool isWorthIt = chunk.bloomFilter && chunk.bloomFilter->size() <= std::max(chunk.bytes.size(), 64 * kKiB);
  const auto keys =
      isWorthIt && test.form == Test::Form::Keys && !test.comparesText ? test.keys.points() : std::nullopt;
  if (!keys) co_return false;
  std::vector<std::string> values;
  for (const Bytes key : *keys) {
    std::optional<std::string> value = storedValueOf(chunk.leaf().type, key);
    if (!value) co_return false;
    values.push_back(std::move(*value));
  }
  const std::optional<BloomFilter> bloom = co_await readBloomFilter(chunk);
  co_return bloom&& std::ranges::none_of(values, [&](Bytes value) { return bloom->mayContain(value); });
}

Task<RowRuns> rowsByPageIndex(const Chunk& chunk, const Test& test) {
  const RowRuns all{{0, chunk.rows()}};
  if (!chunk.columnIndex || !chunk.offsetIndex || (test.pattern && !acceptedKeys(test, chunk.leaf().type)))
    co_return all;
  std::optional<PageBounds> bounds;
  std::optional<std::vector<PageLocation>> locations;
  Tasks reads;
  reads.push_back(readInto(readPageBounds(chunk), bounds));
  reads.push_back(readInto(readPageLocations(chunk), locations));
  co_await whenAll(std::move(reads));
  if (!bounds || !locations || bounds->pageCount() != locations->size()) co_return all;
  RowRuns runs;
  for (size_t page = 0; const PageEntry& entry : PageMap::ofIndex(chunk, *locations).pages) {
    if (!mayMatch(test, chunk.leaf(), boundsOf(chunk, bounds->statistics(page++))) || entry.rows == 0) continue;
    if (!runs.empty() && runs.back().end == entry.firstRow)
      runs.back().end += entry.rows;
    else
      runs.push_back(entry.rowRange());
  }
  co_return runs;
}

/// Only for tests that are likely to fail a whole dictionary, and chunks much larger than it.
Task<bool> dictionaryRulesOut(const Chunk& chunk, const Test& test) {
  const bool isSelective =
      test.form == Test::Form::Pattern ? !test.negated : test.form == Test::Form::Keys && test.keys.points();
  const int64_t dictionarySize = chunk.file->extent().start + chunk.meta.dataPageOffset - chunk.bytes.start;
  if (!isSelective || !chunk.usesOnlyDictionary() || dictionarySize <= 0 || dictionarySize > chunk.bytes.size() / 4)
    co_return false;
  ChunkInput input(chunk, {});
  Result<UnpackedPage> page =
      co_await attempt(input.unpack({chunk.bytes.start, chunk.bytes.start + dictionarySize}, 0));
  if (!page || !page->frame.isDictionary()) co_return false;
  Result<Values> values = attempt([&] { return decodeDictionary(chunk.leaf(), page->frame, std::move(page->bytes)); });
  co_return values && !ValueTest(test, chunk.leaf().type).anyPasses(std::make_shared<const Values>(std::move(*values)));
}

Task<Candidates> candidatesOfTest(const Table& table, const Group& group, const Test& test) {
  if (const std::optional<SkipReason> reason = ruleOutTest(table, group, test)) co_return Candidates{{}, *reason};
  const std::optional<Chunk> chunk = trustedChunk(table, group, test);
  if (!chunk) co_return Candidates{{{0, group.rows.size()}}};
  if (co_await bloomRulesOut(*chunk, test)) co_return Candidates{{}, SkipReason::BloomFilter};
  RowRuns rows = co_await rowsByPageIndex(*chunk, test);
  if (!rows.empty() && co_await dictionaryRulesOut(*chunk, test)) co_return Candidates{{}, SkipReason::Dictionary};
  co_return Candidates{std::move(rows), SkipReason::PageIndex};
}

}  // namespace

Names namesOf(SkipReason) {
  static constexpr std::string_view kNames[] = {"partition", "statistics", "page-index", "bloom-filter", "dictionary"};
  return kNames;
}

RowRuns intersectRuns(std::span<const Range> a, std::span<const Range> b) {
  RowRuns both;
  for (const Range run : a) {
    for (const Range part : runsWithin(b, run)) both.push_back(part.shifted(run.start));
  }
  return both;
}

RowRuns invertRuns(std::span<const Range> runs, Range all) {
  RowRuns others;
  for (const Range run : runs) {
    if (run.start > all.start) others.push_back({all.start, run.start});
    all.start = run.end;
  }
  if (!all.empty()) others.push_back(all);
  return others;
}

std::optional<SkipReason> ruleOutGroup(const Table& table, const Group& group, const Filter& filter) {
  if (filter.form == Filter::Form::Test) return ruleOutTest(table, group, filter.test);
  const bool isAll = filter.form == Filter::Form::All;
  std::optional<SkipReason> reason = isAll ? std::nullopt : std::optional(SkipReason::Statistics);
  for (const Filter& child : filter.children) {
    reason = ruleOutGroup(table, group, child);
    if (reason.has_value() == isAll) break;
  }
  return reason;
}

Task<Candidates> findCandidates(const Table& table, const Group& group, const Filter& filter) {
  if (filter.form == Filter::Form::Test) co_return co_await candidatesOfTest(table, group, filter.test);
  std::vector<Candidates> found(filter.children.size());
  Waves waves;
  for (size_t i = 0; i < found.size(); ++i)
    waves.add(readInto(findCandidates(table, group, filter.children[i]), found[i]), 64 * kKiB);
  co_await waves.run();
  // Rows that any child leaves are those that not all of them rule out.
  const bool isAll = filter.form == Filter::Form::All;
  const Range whole{0, group.rows.size()};
  Candidates result{{whole}, SkipReason::PageIndex};
  for (const Candidates& child : found) {
    if (child.rows.empty()) result.reason = child.reason;
    result.rows = intersectRuns(result.rows, isAll ? child.rows : invertRuns(child.rows, whole));
  }
  if (!isAll) result.rows = invertRuns(result.rows, whole);
  if (!result.rows.empty()) result.reason = SkipReason::PageIndex;
  co_return result;
}

}  // namespace floorplan
