#include "salvage/schema_guess.h"

#include <algorithm>

namespace floorplan {
namespace {

/// Neighbouring pages of one type: a column chunk, or several that nothing tells apart.
struct Stretch {
  size_t first = 0;
  size_t last = 0;
  int64_t rows = 0;
  TypeSet types = kAnyType;
  const ColumnHint* hint = nullptr;
  bool endsGroup = false;
  int64_t bytes = 0;
};

/// A chunk keeps to one encoding once it has left its dictionary, and a short page between full ones was its last.
bool followsChunkEnd(std::span<const StrayPage> pages, size_t page, const Stretch& stretch) {
  const StrayPage& previous = pages[page - 1];
  if (pages[page].isIndexed() || previous.isDictionary) return false;
  if (!previous.isIndexed() && previous.encoding != pages[page].encoding) return true;
  if (previous.encoding == Encoding::Plain && previous.looksLikeWholeChunk() && page == stretch.first + 1) return true;
  return page >= stretch.first + 2 && !previous.isIndexed() && !pages[page - 2].isDictionary &&
         previous.values < pages[page].values && pages[page - 2].values == pages[page].values;
}

Task<Stretch> readStretch(PageTrial& trial, size_t first) {
  const std::span pages = trial.pages();
  const std::optional<size_t> dictionary = pages[first].isDictionary ? std::optional(first) : std::nullopt;
  Stretch stretch{.first = first, .last = first};
  for (size_t& at = stretch.last; at < pages.size(); ++at) {
    const StrayPage& page = pages[at];
    if (at > first && (page.isDictionary || page.before != Boundary::None || followsChunkEnd(pages, at, stretch)))
      break;
    if (!page.isIndexed() || at <= first + 1) {
      const TypeSet types = co_await typesOfPage(trial, at, dictionary, stretch.types);
      if (types == 0 && stretch.rows > 0) break;
      stretch.types = types;
    }
    stretch.rows += page.isDictionary ? 0 : page.values;
    stretch.bytes += page.bytes.size();
    stretch.hint = page.hint.get();
  }
  stretch.endsGroup = stretch.last < pages.size() && pages[stretch.last].before == Boundary::Group;
  co_return stretch;
}

/// Up to the first gap, and no more than it takes to see the columns repeat.
Task<std::vector<Stretch>> readStretches(PageTrial& trial) {
  constexpr int64_t kEnoughBytes = 512 * kMiB;
  constexpr size_t kEnoughStretches = 30'000;
  const std::span pages = trial.pages();
  std::vector<Stretch> stretches;
  for (size_t at = 0; at < pages.size() && pages[at].before != Boundary::Gap; at = stretches.back().last) {
    if (pages[at].bytes.start - pages[0].bytes.start > kEnoughBytes || stretches.size() == kEnoughStretches) break;
    stretches.push_back(co_await readStretch(trial, at));
  }
  if (!stretches.empty() && stretches.back().rows == 0) stretches.pop_back();
  co_return stretches;
}

/// Cuts the stretches into chunks of `rows`, as far as they go evenly. The last may be cut short.
std::vector<Stretch> cutInto(std::span<const Stretch> stretches, std::span<const StrayPage> pages, int64_t rows,
                             size_t& used) {
  std::vector<Stretch> chunks;
  for (used = 0; used < stretches.size(); ++used) {
    const Stretch& stretch = stretches[used];
    const size_t before = chunks.size();
    int64_t filled = 0;
    for (size_t page = stretch.first; page < stretch.last && filled < rows; ++page) {
      filled += pages[page].isDictionary ? 0 : pages[page].values;
      if (filled != rows || (page + 1 < stretch.last && pages[page + 1].isIndexed())) continue;
      chunks.push_back(stretch);
      chunks.back().bytes = static_cast<int64_t>(static_cast<double>(stretch.bytes) * static_cast<double>(rows) /
                                                 static_cast<double>(stretch.rows));
      filled = 0;
    }
    if (filled == 0) continue;
    if (used + 1 < stretches.size() || filled > rows) return chunks.resize(before), chunks;
    chunks.push_back(stretch);
    chunks.back().bytes = 0;
  }
  return chunks;
}

struct FirstGroups {
  int64_t rows = 0;
  std::vector<Stretch> chunks;
  /// A row group of another size follows, so the chunks make whole row groups.
  bool isWhole = false;
  /// How many chunks of that one there are.
  size_t following = 0;
};

/// The largest size that the first stretch allows and that the others bear out.
FirstGroups findFirstGroups(std::span<const Stretch> stretches, std::span<const StrayPage> pages) {
  FirstGroups fallback;
  int64_t rows = stretches[0].rows;
  for (size_t page = stretches[0].last; page-- > stretches[0].first && rows > 0; rows -= pages[page].values) {
    if (stretches.size() > 1 && stretches[0].rows % rows != 0) continue;
    size_t used = 0;
    FirstGroups found{rows, cutInto(stretches, pages, rows, used), used < stretches.size()};
    for (size_t next = used;
         next < stretches.size() && stretches[used].rows > 0 && stretches[next].rows % stretches[used].rows == 0;
         ++next) {
      found.following += static_cast<size_t>(stretches[next].rows / stretches[used].rows);
    }
    // A stretch of this size after one of another shows that the size was several chunks'.
    const bool returns = std::ranges::contains(stretches.subspan(used), rows, &Stretch::rows);
    if (!found.isWhole || (used > 1 && !returns)) return found;
    if (fallback.chunks.empty()) fallback = std::move(found);
  }
  return fallback;
}

bool mayBeSameColumn(const Stretch& a, const Stretch& b) {
  if (a.hint && b.hint) return a.hint->name == b.hint->name;
  constexpr int64_t kSmall = 256;
  const bool similarSize = b.bytes == 0 || std::max(a.bytes, b.bytes) < (3 * std::min(a.bytes, b.bytes)) + kSmall;
  return (a.types & b.types) != 0 && similarSize;
}

/// The columns are the shortest pattern that the chunks repeat. A pattern too plain to be told from a table of like
/// columns counts only if the row groups are of a size that writers choose.
size_t countColumns(const FirstGroups& groups) {
  const std::vector<Stretch>& chunks = groups.chunks;
  const bool isChosenSize = groups.rows >= 50'000 && (groups.rows % 1024 == 0 || groups.rows % 10'000 == 0);
  bool hasVariety = false;
  for (size_t period = 1; period < chunks.size(); ++period) {
    hasVariety |= (chunks[period - 1].types & chunks[0].types) == 0;
    if (chunks[period - 1].endsGroup && chunks[period - 1].last != chunks[period].last) return period;
    if (groups.isWhole && chunks.size() % period != 0) continue;
    const bool repeats = std::ranges::equal(std::span(chunks).first(chunks.size() - period),
                                            std::span(chunks).subspan(period), mayBeSameColumn);
    const size_t repeated = chunks.size() - period;
    const bool isSeenAgain = hasVariety && repeated >= 2 && (period > 2 || repeated >= 4);
    const bool isLikeNextGroup = groups.following >= 2 && groups.following <= period && 2 * groups.following > period;
    if (repeats && (chunks[0].hint || isChosenSize || isSeenAgain || isLikeNextGroup)) return period;
  }
  return chunks.size();
}

/// Other readers refuse a file in which a name repeats.
void requireDistinctNames(std::span<const GuessedColumn> columns, std::span<const ColumnGuess> corrections) {
  for (const ColumnGuess& correction : corrections) {
    const auto hasName = [&](const GuessedColumn& column) { return column.element.name == correction.name; };
    if (correction.name && std::ranges::count_if(columns, hasName) > 1)
      fail(Cause::BadQuery, "Two columns cannot both be named ", *correction.name, ".");
  }
}

}  // namespace

Task<std::optional<GuessedSchema>> guessSchema(PageTrial& trial, std::span<const ColumnGuess> corrections) {
  const std::vector<Stretch> stretches = co_await readStretches(trial);
  const auto isNested = [](const Stretch& stretch) { return stretch.hint && stretch.hint->isNested; };
  // One stretch that fits no type, far into the file, is damage. Several, or an early one, are a nested column.
  const size_t usable = std::ranges::find(stretches, TypeSet{0}, &Stretch::types) - stretches.begin();
  if (usable == 0 || std::ranges::any_of(stretches, isNested) || stretches[0].rows == 0) co_return std::nullopt;
  const FirstGroups groups = findFirstGroups(std::span(stretches).first(usable), trial.pages());
  const size_t columns = countColumns(groups);
  if (columns == 0 || (usable < stretches.size() && columns == groups.chunks.size() && !groups.isWhole))
    co_return std::nullopt;

  GuessedSchema schema{.rows = groups.rows};
  for (size_t c = 0; c < columns; ++c) {
    TypeSet types = groups.chunks[c].types;
    for (size_t i = c; i < groups.chunks.size(); i += columns) {
      if ((types & groups.chunks[i].types) != 0) types &= groups.chunks[i].types;
    }
    schema.columns.push_back(guessColumn(types, static_cast<int>(c), groups.chunks[c].hint,
                                         c < corrections.size() ? corrections[c] : ColumnGuess{}));
  }
  requireDistinctNames(schema.columns, corrections);
  co_return schema;
}

}  // namespace floorplan
