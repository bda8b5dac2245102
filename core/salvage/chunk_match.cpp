#include "salvage/chunk_match.h"

#include "base/compact_sort.h"

namespace floorplan {
namespace {

constexpr size_t kMostCandidates = 8;
constexpr size_t kMostSizes = 256;
/// Beyond this, not every page is decoded, so that a large file opens without being read twice.
constexpr int64_t kTriedInFull = 128 * kMiB;

void keepCheapest(std::vector<Candidate>& kept, const Candidate& candidate) {
  const auto same = std::ranges::find_if(
      kept, [&](const Candidate& other) { return other.form == candidate.form && other.rows == candidate.rows; });
  if (same == kept.end() && kept.size() < kMostCandidates) return kept.push_back(candidate);
  Candidate& rival = same != kept.end() ? *same : *std::ranges::max_element(kept, {}, &Candidate::cost);
  if (candidate.cost < rival.cost) rival = candidate;
}

bool isOfHint(const Candidate& candidate, const Leaf* leaf, const ColumnHint& hint) {
  if (leaf) return leaf->type.physical == hint.type;
  if (!candidate.form.width) return true;
  if (hint.type == PhysicalType::FixedLenByteArray) return candidate.form.width >= 0;
  if (hint.type == PhysicalType::Boolean) return candidate.form.width == PageForm::kBooleans;
  const Result<ValueType> type = attempt([&] { return resolveType(element::physical(hint.type)); });
  return type && std::cmp_equal(type->width, *candidate.form.width);
}

}  // namespace

ChunkMatch::ChunkMatch(PageTrial& trial, cost::WriterHabits habits, const ColumnState& column, size_t first,
                       size_t limit)
    : trial_(trial),
      pages_(trial.pages()),
      habits_(habits),
      leaf_(column.leaf),
      candidates_(column.candidates),
      first_(first),
      limit_(limit),
      at_(first) {
  for (Candidate& candidate : candidates_) {
    candidate.rows = 0;
    candidate.firstSample = nullptr;
    candidate.form.codec.reset();
  }
}

const Candidate& ChunkMatch::best() const { return *std::ranges::min_element(candidates_, {}, &Candidate::cost); }

/// A chunk that has all its rows may still have pages that are empty, or that only end its last list.
bool ChunkMatch::mayEndLastRow() const {
  const bool mayRepeat = leaf_ ? leaf_->maxRepetition > 0 : (best().form.levels & kFlatLevels) == 0;
  return canGoOn() && (mayRepeat || pages_[at_].values == 0);
}

/// A flat column's rows are in its headers, so far into a file a page that is like the one before is not decoded.
bool ChunkMatch::isTakenOnTrust() const {
  if (at_ == first_ || pages_[at_].bytes.start - pages_[0].bytes.start < kTriedInFull) return false;
  const ScannedPage& page = pages_[at_];
  const ScannedPage& previous = pages_[at_ - 1];
  const bool isFlat = leaf_ ? leaf_->maxRepetition == 0 : (best().form.levels & ~kFlatLevels) == 0;
  const bool isLikeLast =
      page.values == previous.values && std::abs(page.unpackedSize - previous.unpackedSize) < page.unpackedSize / 32;
  return isFlat && !previous.isDictionary && page.encoding == previous.encoding && (page.isIndexed() || isLikeLast);
}

std::optional<Candidate> ChunkMatch::extend(const Candidate& candidate, const PageFit& fit) const {
  const std::optional<PageForm> form = intersect(candidate.form, fit.form);
  const int32_t entries = pages_[first_].isDictionary ? pages_[first_].values : 0;
  if (!form || std::cmp_greater(fit.indicesReach, entries) || (candidate.rows == 0 && !fit.startsWithRow))
    return std::nullopt;
  Candidate longer = candidate;
  longer.form = *form;
  longer.cost += fit.cost;
  longer.rows += fit.rows;
  longer.isAbsurd |= fit.isAbsurd;
  if (fit.sample.look == ValueSample::Look::Nothing) return longer;
  if (candidate.sample) longer.cost += costOfFollowing(*candidate.sample, fit.sample);
  longer.sample = &fit.sample;
  if (!longer.firstSample) longer.firstSample = &fit.sample;
  return longer;
}

/// The page that is being taken could as well have started a chunk.
void ChunkMatch::weighSplit() {
  const ScannedPage& page = pages_[at_];
  const ScannedPage& previous = pages_[at_ - 1];
  if (page.values == 0 || previous.values == 0) return;
  // A writer whose dictionary grows too large ends the page there and goes on without it.
  if (previous.isIndexed() && pages_[first_].unpackedSize >= 64 * kKiB) return;
  splittingCost_ = std::max(splittingCost_, cost::ofSplittingAfter(previous, habits_));
  if (previous.isIndexed()) return;
  if (previous.encoding != page.encoding) cost_ += cost::kEncodingChanges;
  const bool isBetweenLonger =
      at_ >= first_ + 2 && pages_[at_ - 2].values == page.values && previous.values < page.values;
  if (isBetweenLonger) cost_ += cost::kShortPageInsideChunk;
}

Task<bool> ChunkMatch::takePage(int64_t mostRows) {
  const PageFit trusted{.rows = pages_[at_].values};
  const std::span<const PageFit> fits = isTakenOnTrust() ? std::span(&trusted, 1) : co_await trial_.fitsOf(at_, leaf_);
  std::vector<Candidate> longer;
  for (const Candidate& candidate : candidates_) {
    for (const PageFit& fit : fits) {
      const std::optional<Candidate> extended = extend(candidate, fit);
      if (extended && extended->rows <= mostRows) keepCheapest(longer, *extended);
    }
  }
  if (longer.empty()) co_return false;
  candidates_ = std::move(longer);
  if (at_ > first_ && pages_[at_].before == Boundary::Unknown) weighSplit();
  ++at_;
  co_return true;
}

Task<Match> ChunkMatch::takeRows(int64_t rows) {
  const auto isShort = [&](const Candidate& candidate) { return candidate.rows < rows; };
  while (at_ == first_ || pages_[at_ - 1].isDictionary || std::ranges::all_of(candidates_, isShort)) {
    if (!canGoOn()) co_return at_ == limit_ ? Match::RanOut : Match::Mismatch;
    if (co_await takePage(rows)) continue;
    const bool isUncountable = leaf_ && leaf_->maxRepetition > 0 && co_await trial_.isDamaged(at_);
    co_return isUncountable ? Match::RanOut : Match::Mismatch;
  }
  std::erase_if(candidates_, isShort);
  while (mayEndLastRow() && co_await takePage(rows)) continue;
  if (canGoOn() && cost::isFull(pages_[at_ - 1])) cost_ += cost::kFullPageEndsChunk;
  co_return canEnd() ? Match::Whole : Match::Mismatch;
}

Task<std::vector<int64_t>> ChunkMatch::possibleSizes() {
  std::vector<int64_t> sizes;
  while (canGoOn() && co_await takePage(INT64_MAX)) {
    if (pages_[at_ - 1].isDictionary || (!canEnd() && !co_await trial_.isDamaged(at_))) continue;
    // Of too many, the first ones are kept, and the last.
    if (sizes.size() >= kMostSizes) sizes.resize(kMostSizes - 1);
    for (const Candidate& candidate : candidates_) {
      if (!std::ranges::contains(sizes, candidate.rows)) sizes.push_back(candidate.rows);
    }
  }
  compactSort(sizes);
  co_return sizes;
}

std::optional<double> ChunkMatch::commitTo(ColumnState& column) const {
  const ColumnHint* hint = pages_[at_ - 1].hint.get();
  if (hint && column.hint && hint->path != column.hint->path) return std::nullopt;
  column.candidates = candidates_;
  if (hint) std::erase_if(column.candidates, [&](const Candidate& one) { return !isOfHint(one, leaf_, *hint); });
  if (column.candidates.empty()) return std::nullopt;
  compactSort(column.candidates, &Candidate::cost);
  const double least = column.candidates[0].cost;
  for (Candidate& candidate : column.candidates) candidate.cost -= least;

  double cost = cost_ + least + (hint && column.hint ? cost::kSameName : 0);
  if (hint) column.hint = hint;
  if (!column.candidates[0].firstSample) return cost;
  if (column.hasDictionary == !pages_[first_].isDictionary) cost += cost::kDictionaryComesAndGoes;
  column.hasDictionary = pages_[first_].isDictionary;
  return cost;
}

}  // namespace floorplan
