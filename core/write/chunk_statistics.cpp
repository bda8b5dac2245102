#include "write/chunk_statistics.h"

#include "column/key.h"

namespace floorplan {
namespace {

constexpr size_t kLongestChunkBound = 256;
constexpr size_t kLongestPageBound = 64;

void addHistogram(std::vector<int64_t>& histograms, std::span<const uint8_t> levels, uint8_t maxLevel) {
  const size_t start = histograms.size();
  histograms.resize(start + maxLevel + 1);
  for (const uint8_t level : levels) ++histograms[start + level];
}

std::optional<std::vector<int64_t>> sumOfHistograms(std::span<const int64_t> histograms, uint8_t maxLevel) {
  if (histograms.empty()) return std::nullopt;
  std::vector<int64_t> sum(maxLevel + 1);
  for (size_t i = 0; i < histograms.size(); ++i) sum[i % sum.size()] += histograms[i];
  return sum;
}

/// Readers search the bounds as they are written, so a shortened one counts, and not the value behind it.
BoundaryOrder orderOf(const ValueType& type, const ColumnIndex& index) {
  bool ascends = true;
  bool descends = true;
  for (const std::vector<Bytes>* bounds : {&index.minValues, &index.maxValues}) {
    std::vector<std::string> keys;
    for (size_t page = 0; page < bounds->size(); ++page) {
      if (!index.nullPages[page]) keys.push_back(keyOf(storedType(type), (*bounds)[page]));
    }
    ascends = ascends && std::ranges::is_sorted(keys);
    descends = descends && std::ranges::is_sorted(keys, std::greater());
  }
  if (ascends) return BoundaryOrder::Ascending;
  return descends ? BoundaryOrder::Descending : BoundaryOrder::Unordered;
}

}  // namespace

void ChunkStatistics::addPage(PageLocation location, std::span<const uint8_t> repetitions,
                              std::span<const uint8_t> definitions, ValueRun values) {
  const auto nulls = static_cast<int64_t>(definitions.size() - values.size());
  whole_.add(pages_.emplace_back(location, values.size() == 0, nulls, ValueSummary::of(leaf_.type, values)).values);
  if (leaf_.maxRepetition > 0) addHistogram(repetitionCounts_, repetitions, leaf_.maxRepetition);
  if (leaf_.maxRepetition > 0 || leaf_.maxDefinition > 1)
    addHistogram(definitionCounts_, definitions, leaf_.maxDefinition);
}

Statistics ChunkStatistics::statistics() const {
  Statistics statistics{.nullCount = 0};
  for (const PageFacts& page : pages_) *statistics.nullCount += page.nulls;
  if (leaf_.type.isFloat()) statistics.nanCount = whole_.nans;
  // Engines that put NaN above every number skip it if bounds leave it out, so a chunk with one gets none.
  if (!whole_.min || whole_.nans > 0) return statistics;
  const std::optional<Bound> min = lowerBound(leaf_.type, whole_.min->value, kLongestChunkBound);
  const std::optional<Bound> max = upperBound(leaf_.type, whole_.max->value, kLongestChunkBound);
  if (!min || !max) return statistics;
  statistics.minValue = keep(min->bytes);
  statistics.maxValue = keep(max->bytes);
  statistics.isMinValueExact = min->isExact;
  statistics.isMaxValueExact = max->isExact;
  return statistics;
}

std::optional<SizeStatistics> ChunkStatistics::sizes() const {
  if (leaf_.type.width > 0 && definitionCounts_.empty()) return std::nullopt;
  return SizeStatistics{leaf_.type.width == 0 ? std::optional(whole_.bytes) : std::nullopt,
                        sumOfHistograms(repetitionCounts_, leaf_.maxRepetition),
                        sumOfHistograms(definitionCounts_, leaf_.maxDefinition)};
}

OffsetIndex ChunkStatistics::offsetIndex() const {
  OffsetIndex index;
  if (leaf_.type.width == 0) index.unencodedByteArrayDataBytes.emplace();
  for (const PageFacts& page : pages_) {
    index.pageLocations.push_back(page.location);
    if (leaf_.type.width == 0) index.unencodedByteArrayDataBytes->push_back(page.values.bytes);
  }
  return index;
}

bool ChunkStatistics::addBounds(ColumnIndex& index, const PageFacts& page) const {
  std::optional<Bound> min = page.isAllNull ? std::optional(Bound{}) : std::nullopt;
  std::optional<Bound> max = min;
  if (page.values.min) {
    min = lowerBound(leaf_.type, page.values.min->value, kLongestPageBound);
    max = upperBound(leaf_.type, page.values.max->value, kLongestPageBound);
  }
  if (!min || !max) return false;
  index.minValues.push_back(keep(min->bytes));
  index.maxValues.push_back(keep(max->bytes));
  return true;
}

std::optional<ColumnIndex> ChunkStatistics::columnIndex() const {
  if (whole_.nans > 0 || !hasOrder(leaf_.type)) return std::nullopt;
  ColumnIndex index{.nullCounts = std::vector<int64_t>()};
  for (const PageFacts& page : pages_) {
    if (!addBounds(index, page)) return std::nullopt;
    index.nullPages.push_back(page.isAllNull);
    index.nullCounts->push_back(page.nulls);
  }
  index.boundaryOrder = orderOf(leaf_.type, index);
  if (!repetitionCounts_.empty()) index.repetitionLevelHistograms = repetitionCounts_;
  if (!definitionCounts_.empty()) index.definitionLevelHistograms = definitionCounts_;
  if (leaf_.type.isFloat()) index.nanCounts.emplace(pages_.size());
  return index;
}

}  // namespace floorplan
