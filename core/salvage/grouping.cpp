#include "salvage/grouping.h"

#include <numeric>

#include "base/compact_sort.h"

namespace floorplan {
namespace {

/// Of the readings that reach the same page, only the best can win, and the next ones show whether it stands clear.
constexpr size_t kKeptAtEachPage = 3;

uint64_t scramble(uint64_t number) {
  number = (number + 1) * 0x9E3779B97F4A7C15;
  return (number ^ (number >> 31)) * 0xBF58476D1CE4E5B9;
}

/// Of two chunks being one column's, or nothing if they cannot be.
std::optional<double> costOfSharingColumn(const ColumnState& a, const ColumnState& b) {
  if (a.hint && b.hint) return a.hint->path == b.hint->path ? std::optional(cost::kSameName) : std::nullopt;
  const Candidate& previous = a.candidates[0];
  const Candidate& next = b.candidates[0];
  if (previous.form.width && next.form.width && previous.form.width != next.form.width) return std::nullopt;
  return previous.sample && next.firstSample ? costOfFollowing(*previous.sample, *next.firstSample) : 0;
}

/// Tables often have like columns side by side, so that likeness is no reason to take two chunks for one column.
double costOfNewColumn(std::span<const ColumnState> columns, int64_t rows) {
  const bool isGuessed = !columns.back().leaf;
  const double unrelated = isGuessed ? cost::kNewColumn : 0;
  const std::optional<double> likeness =
      columns.size() > 1 ? costOfSharingColumn(columns[columns.size() - 2], columns.back()) : std::nullopt;
  return (isGuessed ? cost::ofWidth(columns.size(), rows) : 0) +
         std::clamp(likeness.value_or(unrelated), cost::kAlike, unrelated);
}

}  // namespace

bool Reading::isAbsurd() const {
  return std::ranges::any_of(columns, [](const ColumnState& column) { return column.candidates[0].isAbsurd; });
}

Grouping::Grouping(PageTrial& trial, const PageScan& scan, cost::WriterHabits habits)
    : trial_(trial), scan_(scan), pages_(scan.pages), habits_(habits), mostSteps_(200'000 + (8 * pages_.size())) {}

void Grouping::startAt(size_t page) {
  if (page >= limit_ || page == 0) limit_ = page + 1;
  while (limit_ < pages_.size() && pages_[limit_].before != Boundary::Gap) ++limit_;
  isCut_ = limit_ < pages_.size() || scan_.endsInsidePage;
  // A dictionary whose data pages were cut off holds no rows.
  if (!pages_[limit_ - 1].isDictionary) return;
  --limit_;
  isCut_ = true;
}

bool Grouping::addChunk(Prefix& prefix, PageGroup& group, const ChunkMatch& match) const {
  const size_t column = group.chunks.size();
  const size_t first = std::exchange(prefix.end, match.end());
  const std::optional<double> cost = match.commitTo(prefix.columns[column]);
  if (!cost) return false;
  prefix.cost += *cost;
  prefix.splittingCost = std::max(prefix.splittingCost, match.splittingCost());
  if (!prefix.groups) prefix.cost += costOfNewColumn(std::span(prefix.columns).first(column + 1), group.rows);
  if (column > 0 && pages_[first].before == Boundary::Group) prefix.cost += cost::kIndexInsideGroup;
  // The differences add up to the same however a column's pages are divided into chunks.
  prefix.assignment += (scramble(match.end()) - scramble(first)) * scramble(~column);
  group.chunks.push_back({first, match.end(), match.codec()});
  return true;
}

void Grouping::weighGroup(Prefix& prefix, const PageGroup& group) const {
  if (!prefix.groups) return;
  const PageGroup& previous = prefix.groups->last;
  const int64_t bytes =
      pages_[previous.chunks.back().last - 1].bytes.end - pages_[previous.chunks[0].first].bytes.start;
  prefix.groupSizeCost = std::max(prefix.groupSizeCost, cost::ofGroupSize(previous.rows, bytes));
  const bool mayBeCutShort = !group.isWhole && group.chunks.size() == 1 && group.rows < previous.rows;
  if (group.rows != previous.rows && !mayBeCutShort) prefix.cost += cost::kGroupSizeChanges;
}

Task<std::optional<Grouping::Prefix>> Grouping::addGroup(Prefix prefix, int64_t rows) {
  PageGroup group{.rows = rows, .isWhole = true};
  steps_ += prefix.columns.size() / 8;
  while (group.isWhole && group.chunks.size() < prefix.columns.size()) {
    ChunkMatch match = matchAt(prefix.end, prefix.columns[group.chunks.size()]);
    const Match outcome = co_await match.takeRows(rows);
    steps_ += 1 + match.end() - prefix.end;
    group.isWhole = outcome == Match::Whole;
    if (outcome == Match::Mismatch) co_return std::nullopt;
    if (!group.isWhole && match.rows() == 0) prefix.end = match.end();
    if ((group.isWhole || match.rows() > 0) && !addChunk(prefix, group, match)) co_return std::nullopt;
  }
  if (group.chunks.empty()) co_return std::nullopt;
  weighGroup(prefix, group);
  prefix.groups =
      &groupLists_.emplace_back(std::move(group), prefix.groups ? prefix.groups->size + 1 : 1, prefix.groups);
  co_return prefix;
}

Task<std::vector<Grouping::Prefix>> Grouping::extend(const Prefix& prefix, std::span<const int64_t> knownRows) {
  std::vector<Prefix> longer;
  const size_t index = prefix.groups ? prefix.groups->size : 0;
  const bool isKnown = index < knownRows.size();
  const int64_t likely = isKnown ? knownRows[index] : prefix.groups ? prefix.groups->last.rows : 0;
  if (std::optional<Prefix> next = likely > 0 ? co_await addGroup(prefix, likely) : std::nullopt) {
    // Pages that lead up to a footer have not run out, so a size that says so is part of the footer's damage.
    const bool isSettled =
        next->groups->last.isWhole ? isKnown || index > 2 || isOverBudget() : isKnown && !scan_.isLastGroupWhole();
    longer.push_back(std::move(*next));
    if (isSettled) co_return longer;
  }
  ChunkMatch first = matchAt(prefix.end, prefix.columns[0]);
  std::vector<int64_t> sizes = co_await first.possibleSizes();
  steps_ += first.end() - prefix.end;
  // However one column's pages are divided into row groups, its rows are the same.
  if (prefix.columns.size() == 1 && !sizes.empty()) sizes = {sizes.back()};
  for (const int64_t rows : sizes) {
    if (isOverBudget() && !longer.empty()) break;
    if (rows == likely && likely > 0) continue;
    if (std::optional<Prefix> next = co_await addGroup(prefix, rows)) longer.push_back(std::move(*next));
  }
  co_return longer;
}

std::optional<Reading> Grouping::finish(Prefix prefix) const {
  const bool endsInsideGroup = !prefix.groups->last.isWhole && prefix.end == limit_;
  if (endsInsideGroup && limit_ == pages_.size() && scan_.isLastGroupWhole()) return std::nullopt;
  Reading reading{.columns = std::move(prefix.columns),
                  .cost = prefix.total() + (endsInsideGroup && !isCut_ ? cost::kEndsInsideGroup : 0),
                  .end = prefix.end,
                  .assignment = prefix.assignment};
  for (const GroupList* list = prefix.groups; list; list = list->before) reading.groups.push_back(list->last);
  std::ranges::reverse(reading.groups);
  return reading;
}

Task<std::vector<Reading>> Grouping::search(Prefix start, std::span<const int64_t> knownRows) {
  std::vector<Reading> readings;
  std::map<size_t, std::vector<Prefix>> frontier;
  if (start.end < limit_ && !start.columns.empty()) frontier[start.end].push_back(std::move(start));
  while (!frontier.empty()) {
    std::vector<Prefix> prefixes = std::move(frontier.extract(frontier.begin()).mapped());
    Job::current().report(static_cast<int64_t>(prefixes[0].end), std::ssize(pages_));
    co_await yieldToHost();
    compactSort(prefixes, &Prefix::total);
    std::vector<uint64_t> assignments;
    for (Prefix& prefix : prefixes) {
      if (assignments.size() == kKeptAtEachPage || std::ranges::contains(assignments, prefix.assignment)) continue;
      assignments.push_back(prefix.assignment);
      for (Prefix& next : co_await extend(prefix, knownRows)) {
        if (next.groups->last.isWhole && next.end < limit_)
          frontier[next.end].push_back(std::move(next));
        else if (std::optional<Reading> reading = finish(std::move(next)))
          readings.push_back(std::move(*reading));
      }
    }
  }
  groupLists_.clear();
  co_return readings;
}

Task<std::vector<Reading>> Grouping::withSchema(std::shared_ptr<const Schema> schema, size_t start,
                                                std::span<const int64_t> knownRows) {
  startAt(start);
  Prefix empty{.end = start};
  for (int leaf = 0; leaf < schema->leafCount(); ++leaf) empty.columns.push_back({.leaf = &schema->leaf(leaf)});
  std::vector<Reading> readings = co_await search(std::move(empty), knownRows);
  for (Reading& reading : readings) reading.schema = schema;
  co_return readings;
}

/// Cuts the pages into chunks of `rows` for as long as that works. The columns are all of those, or a pattern that they
/// repeat: exactly, if a row group of another size follows.
Task<std::vector<size_t>> Grouping::likelyColumnCounts(int64_t rows) {
  constexpr size_t kMostPatterns = 24;
  constexpr size_t kChunksCompared = 16;
  std::vector<ColumnState> chunks;
  Match outcome = Match::Whole;
  for (size_t at = 0; at < limit_ && outcome == Match::Whole;) {
    ColumnState chunk;
    ChunkMatch match = matchAt(at, chunk);
    outcome = co_await match.takeRows(rows);
    steps_ += match.end() - std::exchange(at, match.end());
    if (outcome != Match::Mismatch && match.commitTo(chunk)) chunks.push_back(std::move(chunk));
  }
  std::vector<std::pair<double, size_t>> patterns;
  for (size_t count = 1; count < chunks.size(); ++count) {
    const bool divides = chunks.size() % count == 0;
    std::optional<double> cost = 0;
    for (size_t i = 0; cost && i < kChunksCompared && i + count < chunks.size(); ++i) {
      const std::optional<double> link = costOfSharingColumn(chunks[i], chunks[i + count]);
      cost = link ? std::optional(*cost + *link) : std::nullopt;
    }
    if (cost && (divides || outcome != Match::Mismatch))
      patterns.emplace_back(*cost + (divides || isCut_ ? 0 : cost::kEndsInsideGroup), count);
  }
  compactSort(patterns);
  std::vector<size_t> counts{chunks.size()};
  for (size_t i = 0; i < std::min(patterns.size(), kMostPatterns); ++i) counts.push_back(patterns[i].second);
  co_return counts;
}

Task<std::vector<Reading>> Grouping::withoutSchema(std::optional<size_t> columns) {
  std::vector<Reading> readings;
  startAt(0);
  if (pages_[0].before == Boundary::Gap || columns > limit_) co_return readings;
  std::vector<int64_t> sizes = co_await matchAt(0, {}).possibleSizes();
  // The budget may not last, and the longest first chunk is the likeliest.
  if (!sizes.empty()) std::ranges::rotate(sizes, sizes.end() - 1);
  for (const int64_t rows : sizes) {
    if (isOverBudget() && !readings.empty()) break;
    if (rows == 0) continue;
    for (const size_t count : columns ? std::vector{*columns} : co_await likelyColumnCounts(rows)) {
      // Thousands of like pages fit any number of columns, and a few rivals are enough to show that.
      if (steps_ > 2 * mostSteps_ && !readings.empty()) break;
      std::vector<Reading> found = co_await search({.columns = std::vector<ColumnState>(count)}, {&rows, 1});
      std::ranges::move(found, std::back_inserter(readings));
    }
    keepLikeliest(readings);
  }
  co_return readings;
}

void keepLikeliest(std::vector<Reading>& readings) {
  constexpr size_t kMostReadings = 6;
  std::vector<size_t> order(readings.size());
  std::iota(order.begin(), order.end(), 0);
  compactSort(order, [&](size_t i) { return std::pair(readings[i].cost, i); });
  std::vector<Reading> kept;
  for (const size_t i : order) {
    const auto isSame = [&](const Reading& other) {
      return other.assignment == readings[i].assignment && other.schema == readings[i].schema &&
             other.columns.size() == readings[i].columns.size();
    };
    const bool isRival = kept.empty() || readings[i].cost < kept[0].cost + cost::kClearMargin;
    if (isRival && kept.size() < kMostReadings && std::ranges::none_of(kept, isSame))
      kept.push_back(std::move(readings[i]));
  }
  readings = std::move(kept);
}

}  // namespace floorplan
