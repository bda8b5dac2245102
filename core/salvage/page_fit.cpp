#include "salvage/page_fit.h"

#include "column/page_statistics.h"
#include "encoding/bit_packing.h"
#include "salvage/evidence.h"
#include "salvage/level_runs.h"

namespace floorplan {
namespace {

using enum PhysicalType;
using Look = ValueSample::Look;

/// fastparquet ends each page with this many zeros.
constexpr size_t kKnownPadding = 8;

Page decode(const PageFrame& frame, Bytes unpacked, const Leaf& leaf) {
  Output copy;
  copy += unpacked;
  if (!frame.isDictionary()) return decodeDataPage(leaf, frame, std::move(copy));
  auto values = std::make_shared<const Values>(decodeDictionary(leaf, frame, std::move(copy)));
  return {.entries = values->count, .valueCount = values->count, .values = values};
}

Fill fillOfPlain(const Leaf& leaf, const Page& page, Bytes encoded) {
  uint64_t size = uint64_t{page.valueCount} * (leaf.type.width == 0 ? 4 : leaf.type.width);
  if (leaf.type.physical == Boolean) size = packedSize(page.valueCount, 1);
  for (size_t i = 0; leaf.type.width == 0 && i < page.valueCount; ++i) size += page.value(i).size();
  const Bytes rest = encoded.substr(static_cast<size_t>(size));
  if (rest.empty()) return Fill::Exact;
  const bool isKnown =
      rest.size() == kKnownPadding || (leaf.type.physical == Boolean && rest.size() <= kKnownPadding + 1);
  return isKnown && allZero(rest) ? Fill::Padded : Fill::Wrong;
}

/// Without values, a page may still have the header of its encoding.
Fill fillOfNoValues(Encoding encoding, Bytes encoded) {
  constexpr size_t kLongestHeader = 24;
  if (encoded.size() > kLongestHeader) return Fill::Wrong;
  if (usesDictionary(encoding)) return encoded.size() <= 1 ? Fill::Exact : Fill::Padded;
  return Fill::Exact;
}

Fill fillOfValues(const PageFrame& frame, const Leaf& leaf, const Page& page, Bytes encoded) {
  if (frame.isDictionary() || frame.encoding() == Encoding::Plain) return fillOfPlain(leaf, page, encoded);
  if (page.valueCount == 0) return fillOfNoValues(frame.encoding(), encoded);
  if (page.isIndexed) return fillOfRuns(encoded.substr(1), byteAt(encoded, 0), page.valueCount);
  return frame.encoding() == Encoding::Rle ? fillOfRuns(encoded.substr(4), 1, page.valueCount) : Fill::Exact;
}

Fill fillOfLevels(Bytes encoded, bool isRle, uint8_t maxLevel, size_t count) {
  if (maxLevel == 0) return encoded.empty() ? Fill::Exact : Fill::Padded;
  return isRle ? fillOfRuns(encoded, std::bit_width(maxLevel), count) : Fill::Exact;
}

Fill fillOf(const PageFrame& frame, Bytes unpacked, const Leaf& leaf, const Page& page) {
  if (frame.isDictionary()) return fillOfValues(frame, leaf, page, unpacked);
  const PageSections sections = splitPage(leaf, frame, unpacked);
  const auto isRle = [&](Encoding DataPageHeader::* which) {
    return frame.isV2() || (*frame.header.dataPageHeader).*which == Encoding::Rle;
  };
  return std::max({fillOfLevels(sections.repetitions, isRle(&DataPageHeader::repetitionLevelEncoding),
                                leaf.maxRepetition, page.entries),
                   fillOfLevels(sections.definitions, isRle(&DataPageHeader::definitionLevelEncoding),
                                leaf.maxDefinition, page.entries),
                   fillOfValues(frame, leaf, page, sections.values)});
}

std::optional<Bytes> boundOf(const PageFrame& frame) {
  const Statistics* statistics = statisticsOf(frame);
  if (!statistics) return std::nullopt;
  return statistics->maxValue ? statistics->maxValue : statistics->max;
}

/// The order of a type that is not known cannot be tested, but its maximum should be one of its values.
double costOfStatistics(const PageFrame& frame, const Leaf& leaf, const Page& page) {
  const Statistics* statistics = statisticsOf(frame);
  if (!statistics) return 0;
  const auto nulls = static_cast<int64_t>(page.entries - page.valueCount);
  const int64_t claimed = statistics->nullCount.value_or(nulls);
  const bool countAgrees = leaf.maxRepetition > 0 ? claimed <= nulls : claimed == nulls;
  const std::optional<Bytes> max = boundOf(frame);
  bool holdsMax = !max || page.isIndexed || page.valueCount == 0;
  for (size_t i = 0; !holdsMax && i < page.valueCount; ++i) holdsMax = page.value(i) == *max;
  const bool countsRows = !frame.isV2() || std::cmp_equal(frame.header.dataPageHeaderV2->numRows, page.rows);
  return countAgrees && holdsMax && countsRows ? 0 : cost::kStatisticsDisagree;
}

LevelUse levelUseOf(const Page& page) {
  LevelUse use;
  for (size_t i = 0; i < page.entries && !page.repetitions.empty(); ++i) {
    const uint32_t level = 1U << std::min<int>(page.definition(i), MaxLevels::kMostDefinitions);
    const int depth = std::max(page.repetition(i), i + 1 < page.entries ? page.repetition(i + 1) : uint8_t{0});
    use.anywhere |= level;
    for (int list = 0; list < std::min(depth, MaxLevels::kMostRepetitions); ++list) use.inLongLists[list] |= level;
  }
  return use;
}

std::optional<PageFit> measureFit(const PageFrame& frame, Bytes unpacked, const Leaf& leaf) {
  if (frame.isDictionary() && leaf.type.physical == Boolean && frame.valueCount() > 2) return std::nullopt;
  const Result<Page> page = attempt([&] { return decode(frame, unpacked, leaf); });
  if (!page) return std::nullopt;
  const Fill fill = fillOf(frame, unpacked, leaf, *page);
  PageFit fit{.cost = (fill == Fill::Exact ? 0 : cost::kPadded) + costOfStatistics(frame, leaf, *page),
              .rows = static_cast<int64_t>(page->rows),
              .startsWithRow = page->entries == 0 || page->repetition(0) == 0,
              .indicesReach = page->indicesReach,
              .isLoose = fill == Fill::Wrong,
              .levels = levelUseOf(*page)};
  if (page->isIndexed || page->valueCount == 0) return fit;
  fit.form.width = leaf.type.physical == Boolean ? PageForm::kBooleans : static_cast<int32_t>(leaf.type.width);
  if (leaf.type.physical != Boolean) fit.sample = ValueSample::of(*page->values);
  return fit;
}

Leaf leafOf(MaxLevels levels, int32_t width, Encoding encoding) {
  SchemaElement element = element::physical(FixedLenByteArray, width);
  if (width <= 0) element = element::physical(width == PageForm::kBooleans ? Boolean : ByteArray);
  if (encoding == Encoding::DeltaBinaryPacked) element = element::physical(width == 4 ? Int32 : Int64);
  return {resolveType(element), static_cast<uint8_t>(levels.definition), static_cast<uint8_t>(levels.repetition)};
}

/// How many values the page has with these levels, and the bytes that they take.
std::pair<size_t, size_t> measureValues(const PageFrame& frame, Bytes unpacked, MaxLevels levels) {
  if (frame.isDictionary()) return {frame.valueCount(), unpacked.size()};
  const Leaf leaf = leafOf(levels, PageForm::kBooleans, Encoding::Plain);
  const size_t size = splitPage(leaf, frame, unpacked).values.size();
  // Any bytes decode as PLAIN booleans, which leaves only the levels to count.
  PageFrame plain = frame;
  (frame.isV2() ? plain.header.dataPageHeaderV2->encoding : plain.header.dataPageHeader->encoding) = Encoding::Plain;
  return {decode(plain, unpacked, leaf).valueCount, size};
}

std::vector<int32_t> widthsToTry(const PageFrame& frame, Bytes unpacked, MaxLevels levels) {
  const Encoding encoding = frame.isDictionary() ? Encoding::Plain : frame.encoding();
  if (encoding == Encoding::Rle) return {PageForm::kBooleans};
  if (encoding == Encoding::DeltaBinaryPacked) return {8, 4};
  std::vector<int32_t> widths{PageForm::kByteArrays};
  if (encoding != Encoding::Plain && encoding != Encoding::ByteStreamSplit) return widths;
  const auto [count, size] = attempt([&] { return measureValues(frame, unpacked, levels); }).value_or(std::pair(0, 0));
  if (count == 0) return widths;
  if (!frame.isDictionary() && size <= (count / 8) + 2 + kKnownPadding) widths.push_back(PageForm::kBooleans);
  for (const size_t padding : {size_t{0}, kKnownPadding}) {
    if (size > padding && (size - padding) % count == 0)
      widths.push_back(static_cast<int32_t>((size - padding) / count));
  }
  return widths;
}

/// Numbers are the commonest values of their widths, but lengths that lead from one word to the next are no accident.
double costOfWidth(const PageFit& fit, Encoding encoding) {
  if (!fit.form.width || fit.form.width == PageForm::kBooleans) return 0;
  if (fit.form.width == PageForm::kByteArrays) return fit.sample.look == Look::Text ? -2 * cost::kOddWidth : 1;
  if (fit.form.width == 4) return encoding == Encoding::DeltaBinaryPacked ? 1 : 0;
  return fit.form.width == 8 || fit.sample.look == Look::Int96 ? 0 : cost::kOddWidth;
}

double costOfLevels(const PageFrame& frame, Bytes unpacked, const PageFit& fit, MaxLevels levels) {
  constexpr double kForEachOddLevel = 0.25;
  const double oddness =
      kForEachOddLevel * (levels.repetition + std::abs(levels.definition - (2 * levels.repetition) - 1));
  // RLE booleans are stored just as levels are, and so can pass for the levels of a page without values.
  const bool tookBooleans =
      frame.encoding() == Encoding::Rle && !frame.isV2() &&
      splitPage(leafOf(levels, PageForm::kBooleans, Encoding::Rle), frame, unpacked).values.empty();
  return oddness + (tookBooleans || !fit.startsWithRow ? cost::kLevelsOverlooked + 2 : 0);
}

/// Indices do not show the width of their values, but the statistics in their header do.
void addWidthsByBound(std::vector<PageFit>& fits, PageFit fit, Bytes bound) {
  const double cost = fit.cost;
  fit.cost = cost + cost::kStatisticsDisagree;
  fits.push_back(fit);
  fit.cost = cost;
  for (const int32_t width : {PageForm::kByteArrays, static_cast<int32_t>(bound.size())}) {
    fit.form.width = width;
    fits.push_back(fit);
  }
}

void addFits(std::vector<PageFit>& fits, const PageFrame& frame, Bytes unpacked, const LevelLayout& layout) {
  const MaxLevels levels = likeliestOf(layout.levels);
  std::vector<int32_t> widths = widthsToTry(frame, unpacked, levels);
  for (size_t i = 0; i < widths.size(); ++i) {
    std::optional<PageFit> fit = measureFit(frame, unpacked, leafOf(levels, widths[i], frame.encoding()));
    if (!fit || fit->isLoose) continue;
    // This encoding stores lengths even for values of a fixed width.
    if (i == 0 && frame.encoding() == Encoding::DeltaByteArray && fit->sample.spread == 0 && fit->sample.median > 0)
      widths.push_back(static_cast<int32_t>(fit->sample.median));
    fit->form.levels = layout.levels;
    fit->cost += layout.cost + costOfWidth(*fit, frame.encoding());
    if (frame.isData()) fit->cost += costOfLevels(frame, unpacked, *fit, levels);
    if (fit->indicesReach > 0 && boundOf(frame))
      addWidthsByBound(fits, *fit, *boundOf(frame));
    else
      fits.push_back(*fit);
  }
}

}  // namespace

void LevelUse::add(const LevelUse& other) {
  anywhere |= other.anywhere;
  for (size_t list = 0; list < inLongLists.size(); ++list) inLongLists[list] |= other.inLongLists[list];
}

std::optional<PageFit> fitToLeaf(const PageFrame& frame, Bytes unpacked, const Leaf& leaf) {
  std::optional<PageFit> fit = measureFit(frame, unpacked, leaf);
  if (!fit) return fit;
  const Look look = fit->sample.look;
  const bool isFloat = leaf.type.physical == Float || leaf.type.physical == Double;
  const bool isInteger = leaf.type.physical == Int32 || leaf.type.physical == Int64;
  if ((isFloat && look == Look::Integers) || (isInteger && look == Look::Floats) ||
      (leaf.type.isText() && look == Look::Binary))
    fit->cost += cost::kImplausibleValues;
  // Seconds since 1970 look like floats in 32 bits, but no count or time does in 64.
  const bool isPlainlyOther = isFloat ? fit->sample.areDenormal : leaf.type.physical == Int64 && look == Look::Floats;
  fit->isAbsurd = isPlainlyOther && fit->sample.count > 1;
  return fit;
}

std::vector<PageFit> inferFits(const PageFrame& frame, Bytes unpacked) {
  if (frame.valueCount() == 0) return {PageFit{}};
  std::vector<PageFit> fits;
  for (const LevelLayout& layout :
       frame.isDictionary() ? std::vector{LevelLayout{kAnyLevels}} : inferLevels(frame, unpacked))
    addFits(fits, frame, unpacked, layout);
  return fits;
}

}  // namespace floorplan
