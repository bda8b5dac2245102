#include <algorithm>
#include <cmath>

#include "base/compact_sort.h"
#include "inspect/advice.h"
#include "inspect/chunk_facts.h"

namespace floorplan {
namespace {

/// With fewer there is little to skip, and no telling an outlier from the rule.
constexpr int kEnoughGroups = 4;

/// How a column's ranges lie over each other. A range covers a row group if it holds the middle of that one's range,
/// which makes the measure blind to how far off an outlier is.
struct Overlap {
  int groups = 0;
  /// The median number of other groups that one covers.
  int usual = 0;
  /// The groups that cover a quarter of all, or more.
  int wide = 0;

  bool isInOrder() const { return usual <= groups / 10; }
  bool isShuffled() const { return usual >= groups / 2; }
};

std::optional<Overlap> overlapOf(const Adviser& adviser, int leaf) {
  const LeafSummary& summary = adviser.leaves[leaf];
  Overlap overlap{.groups = static_cast<int>(summary.reaches.size())};
  if (overlap.groups < kEnoughGroups || !adviser.inspected.trusts(leaf) || summary.min->key == summary.max->key)
    return std::nullopt;
  std::vector<double> middles;
  for (const Reach reach : summary.reaches) {
    const double middle = (reach.low / 2) + (reach.high / 2);
    middles.push_back(std::isnan(middle) ? 0 : middle);
  }
  compactSort(middles);
  std::vector<double> covered;
  for (const Reach reach : summary.reaches) {
    const auto others =
        std::ranges::upper_bound(middles, reach.high) - std::ranges::lower_bound(middles, reach.low) - 1;
    covered.push_back(static_cast<double>(others));
    overlap.wide += others >= std::max(2, overlap.groups / 4) ? 1 : 0;
  }
  compactSort(covered);
  overlap.usual = static_cast<int>(covered[covered.size() / 2]);
  return overlap;
}

/// Long text and blobs rightly go without bounds, and the other types left out have no order worth keeping.
bool deservesBounds(const ValueType& type, const LeafSummary& leaf) {
  constexpr int64_t kShortText = 100;
  if (type.kind == Kind::String) return leaf.encodedSize / std::max<int64_t>(leaf.values, 1) < kShortText;
  return type.isNumber() || (type.isTemporal() && type.kind != Kind::Int96);
}

void adviseOnStatistics(const Adviser& adviser) {
  std::vector<int> about;
  for (int index = 0; const LeafSummary& leaf : adviser.leaves) {
    if (leaf.chunks > 1 && leaf.withBounds == 0 && deservesBounds(adviser.typeOf(index), leaf)) about.push_back(index);
    ++index;
  }
  if (about.empty()) return;
  adviser.advise("no-statistics", "Statistics are missing",
                 message("None of the ", adviser.inspected.rowGroupCount(), " row groups has a usable minimum and ",
                         "maximum for ", adviser.pathsOf(about), ", so a filter there reads them all."),
                 "Write statistics for the columns that filters use: write_statistics in pyarrow.", about);
}

void adviseOnOutliers(const Adviser& adviser, const std::vector<int>& about) {
  const int leaf = about[0];
  const Overlap overlap = *overlapOf(adviser, leaf);
  const LeafSummary& summary = adviser.leaves[leaf];
  adviser.advise("outlier", "Outliers spoil a column's ranges",
                 message(adviser.pathsOf({leaf}), " is mostly in order, but stray values stretch ", overlap.wide,
                         " of ", overlap.groups, " row groups over many others. It runs from ",
                         boundText(adviser.typeOf(leaf), summary.min->value), " to ",
                         boundText(adviser.typeOf(leaf), summary.max->value), "."),
                 "Correct or remove those values, or sort by the column, so that filters can skip these row groups.",
                 about);
}

void adviseOnOrder(const Adviser& adviser, const std::vector<int>& about) {
  const Overlap overlap = *overlapOf(adviser, about[0]);
  adviser.advise("overlapping-ranges", "The row groups' ranges overlap",
                 message("No column of numbers or times is in order. In ", adviser.pathsOf({about[0]}),
                         ", a typical row group's range covers ", overlap.usual, " of the other ", overlap.groups - 1,
                         ", so a filter on it can skip little."),
                 "Sort the rows by the column that filters use most before writing them.", about);
}

}  // namespace

void adviseOnSkipping(const Adviser& adviser) {
  adviseOnStatistics(adviser);
  std::vector<int> spoiled;
  std::vector<int> shuffledTimes;
  // Rows have one order, so a file that has any is left as it is.
  bool hasOrder = false;
  for (const RowGroup& group : adviser.inspected.file().footer().meta.rowGroups)
    hasOrder |= group.sortingColumns && !group.sortingColumns->empty();
  for (int leaf = 0; leaf < std::ssize(adviser.leaves); ++leaf) {
    const std::optional<Overlap> overlap = overlapOf(adviser, leaf);
    if (!overlap) continue;
    hasOrder |= overlap->isInOrder();
    if (overlap->isInOrder() && overlap->wide > 0) spoiled.push_back(leaf);
    if (overlap->isShuffled() && adviser.typeOf(leaf).isTemporal()) shuffledTimes.push_back(leaf);
  }
  if (!spoiled.empty()) adviseOnOutliers(adviser, spoiled);
  if (!hasOrder && !shuffledTimes.empty()) adviseOnOrder(adviser, shuffledTimes);
}

}  // namespace floorplan
