#include "salvage/neighbours.h"

#include <algorithm>

#include "salvage/type_guess.h"
#include "table/column_mapping.h"

namespace floorplan {
namespace {

/// How many pages the schema gives a place to. None if it would read integers as floats, or the reverse.
Task<size_t> pagesPlaced(PageTrial& trial, const StrayPages& found, const Schema& schema) {
  const std::vector<StrayGroup> groups = co_await groupPages(trial, found, schema, {});
  for (int leaf = 0; !groups.empty() && leaf < std::ssize(groups[0].chunks); ++leaf) {
    if (!co_await looksLikeNumbersOf(trial, groups[0].chunks[leaf].first, schema.leaf(leaf))) co_return 0;
  }
  co_return countPages(groups);
}

}  // namespace

void OpenContext::addNeighbour(const std::shared_ptr<const Schema>& schema) {
  constexpr size_t kMostNeighbours = 32;
  const auto isSame = [&](const std::shared_ptr<const Schema>& known) {
    return std::ranges::equal(known->columns, schema->columns, [](const Column& a, const Column& b) {
      return a.name() == b.name() && isStoredAlike(a, b);
    });
  };
  if (neighbours.size() < kMostNeighbours && std::ranges::none_of(neighbours, isSame)) neighbours.push_back(schema);
}

Task<std::expected<std::shared_ptr<const Schema>, std::string>> borrowSchema(PageTrial& trial, const StrayPages& found,
                                                                             const OpenContext& context) {
  std::vector<size_t> placed;
  for (const auto& schema : context.neighbours) placed.push_back(co_await pagesPlaced(trial, found, *schema));
  const size_t best = std::ranges::max(placed);
  // Files that are next to each other most likely came from one job.
  const auto nearest = std::span(placed).first(context.adjacent);
  const auto rivals = std::ranges::contains(nearest, best) ? nearest : std::span(placed);
  if (best > 0 && std::ranges::count(rivals, best) == 1)
    co_return context.neighbours[std::ranges::find(rivals, best) - rivals.begin()];
  co_return std::unexpected(message("Its pages fit ", best > 0 ? "several" : "none",
                                    " of the other files' schemas: give a healthy file with the same one as a donor."));
}

}  // namespace floorplan
