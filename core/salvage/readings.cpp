#include "salvage/readings.h"

#include "table/column_mapping.h"

namespace floorplan {
namespace {

cost::WriterHabits habitsOf(const File& file) {
  return cost::WriterHabits::of(file.footer().meta.createdBy.value_or(""));
}

/// A schema that is a column off can still fit, by filling that column from the next row group. A guess then explains
/// the same pages far better with another number of columns.
Task<bool> isOverruled(PageTrial& trial, const PageScan& scan, const Reading& reading, cost::WriterHabits habits) {
  if (reading.groups.size() < 2) co_return false;
  const std::vector<Reading> guesses = co_await Grouping(trial, scan, habits).withoutSchema(std::nullopt);
  co_return !guesses.empty() && guesses[0].groups.size() > 1 && guesses[0].columns.size() != reading.columns.size() &&
      guesses[0].cost + cost::kOverrulesSchema < reading.cost;
}

/// Nobody has vouched that these pages have the lender's schema, and a wrong one puts a column's values in another.
Task<std::vector<Reading>> borrow(PageTrial& trial, const PageScan& scan, const File& lender) {
  const std::shared_ptr<const Schema>& schema = lender.footer().schema;
  if (scan.pages[0].before == Boundary::Gap) co_return std::vector{Reading{.schema = schema}};
  std::vector<Reading> readings = co_await Grouping(trial, scan, habitsOf(lender)).withSchema(schema, 0);
  keepLikeliest(readings);
  std::erase_if(readings, [](const Reading& reading) { return reading.isAbsurd(); });
  if (!readings.empty() && co_await isOverruled(trial, scan, readings[0], habitsOf(lender))) readings.clear();
  co_return readings;
}

Task<Ranking> borrowFromNeighbours(PageTrial& trial, const PageScan& scan, const OpenContext& context) {
  Ranking ranking{.source = SchemaSource::Neighbour, .habits = habitsOf(*context.neighbours[0])};
  for (size_t i = 0; i < context.neighbours.size(); ++i) {
    for (Reading& reading : co_await borrow(trial, scan, *context.neighbours[i])) {
      // Files that are next to each other most likely came from one job.
      if (i >= context.adjacent) reading.cost += cost::kSchemaOfDistantFile;
      ranking.readings.push_back(std::move(reading));
    }
  }
  keepLikeliest(ranking.readings);
  co_return ranking;
}

/// Whether the columns' widths tell where a row group starts, so that one can be found again after a gap.
bool hasDistinctOrder(const Schema& schema) {
  std::u32string widths;
  for (int leaf = 0; leaf < schema.leafCount(); ++leaf)
    widths += static_cast<char32_t>(schema.leaf(leaf).type.width + 1);
  return (widths + widths).find(widths, 1) == widths.size();
}

}  // namespace

void OpenContext::addNeighbour(const std::shared_ptr<const File>& file) {
  constexpr size_t kMostNeighbours = 32;
  const auto isSame = [&](const std::shared_ptr<const File>& known) {
    return std::ranges::equal(known->schema().columns, file->schema().columns, [](const Column& a, const Column& b) {
      return a.name() == b.name() && isStoredAlike(a, b);
    });
  };
  if (neighbours.size() < kMostNeighbours && std::ranges::none_of(neighbours, isSame)) neighbours.push_back(file);
}

Task<Ranking> rankReadings(PageTrial& trial, const PageScan& scan, const FooterRemains& remains,
                           const OpenContext& context) {
  if (remains.schema) {
    Ranking own{SchemaSource::Footer, {Reading{.schema = remains.schema}}};
    if (scan.pages[0].before != Boundary::Gap)
      own.readings = co_await Grouping(trial, scan, {}).withSchema(remains.schema, 0, remains.groupRows);
    keepLikeliest(own.readings);
    // The damage may have reached the schema too.
    if (!own.readings.empty()) co_return own;
  }
  if (context.donor)
    co_return Ranking{SchemaSource::Donor, co_await borrow(trial, scan, *context.donor), habitsOf(*context.donor)};
  if (!context.neighbours.empty()) co_return co_await borrowFromNeighbours(trial, scan, context);
  const std::optional<size_t> columns = context.choices.columnCount;
  co_return Ranking{SchemaSource::Guess, co_await Grouping(trial, scan, {}).withoutSchema(columns)};
}

std::optional<Reading> commonPart(std::span<const Reading> readings) {
  Reading common = readings[0];
  size_t agreed = common.groups.size();
  for (const Reading& other : readings) {
    if (other.schema != common.schema || other.columns.size() != common.columns.size()) return std::nullopt;
    agreed = std::min<size_t>(agreed, std::ranges::mismatch(common.groups, other.groups).in1 - common.groups.begin());
  }
  if (agreed == common.groups.size()) return common;
  if (agreed == 0 && common.groups[0].isWhole) return std::nullopt;
  // All agree on the shortest first column of the row group at which they part, and on nothing after it.
  PageGroup last = common.groups[agreed];
  for (const Reading& other : readings) {
    if (agreed < other.groups.size() && other.groups[agreed].chunks[0].last < last.chunks[0].last)
      last = other.groups[agreed];
  }
  last.chunks.resize(1);
  last.isWhole = false;
  common.groups.resize(agreed);
  common.groups.push_back(std::move(last));
  return common;
}

Task<> readPastGaps(PageTrial& trial, const PageScan& scan, cost::WriterHabits habits, Reading& reading) {
  if (!hasDistinctOrder(*reading.schema)) co_return;
  Grouping grouping(trial, scan, habits);
  for (size_t at = reading.end; at < scan.pages.size() && !grouping.isOverBudget(); ++at) {
    if (scan.pages[at].before == Boundary::None || scan.pages[at].isIndexed()) continue;
    std::vector<Reading> readings = co_await grouping.withSchema(reading.schema, at);
    std::erase_if(readings, [](const Reading& found) { return !found.groups[0].isWhole || found.isAbsurd(); });
    keepLikeliest(readings);
    std::optional<Reading> more = readings.empty() ? std::nullopt : commonPart(readings);
    if (!more) continue;
    std::ranges::move(more->groups, std::back_inserter(reading.groups));
    at = more->end - 1;
  }
}

}  // namespace floorplan
