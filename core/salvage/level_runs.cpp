#include "salvage/level_runs.h"

#include "base/byte_reader.h"
#include "base/limits.h"
#include "encoding/bit_packing.h"
#include "encoding/hybrid.h"
#include "salvage/evidence.h"

namespace floorplan {
namespace {

/// A section of levels read with one bit width: the greatest level in it, and the maxima that have that width.
struct Section {
  int seen = 0;
  int least = 0;
  int most = 0;
};

std::vector<Section> readSection(Bytes encoded, size_t count, int most) {
  std::vector<Section> sections;
  for (int width = 1; (1 << width) - 1 <= most; ++width) {
    Buffer<uint8_t> levels;
    if (fillOfRuns(encoded, width, count) == Fill::Wrong) continue;
    decodeHybrid(encoded, width, count, levels, "levels");
    const int seen = std::ranges::max(levels);
    if (seen < 1 << width) sections.push_back({seen, std::max(seen, 1 << (width - 1)), (1 << width) - 1});
  }
  return sections;
}

LevelSet levelsBetween(const Section& repetitions, int leastDefinition, int mostDefinition) {
  LevelSet levels = 0;
  for (int repetition = repetitions.least; repetition <= repetitions.most; ++repetition) {
    for (int definition = std::max(leastDefinition, repetition); definition <= mostDefinition; ++definition)
      levels |= setOf({repetition, definition});
  }
  return levels;
}

/// The greatest definition level in a page is the column's own, unless the page has no values.
void addLayouts(std::vector<LevelLayout>& layouts, const PageFrame& frame, Bytes unpacked, bool isRepeated,
                double cost) {
  const Leaf shape{.maxDefinition = 1, .maxRepetition = isRepeated ? uint8_t{1} : uint8_t{0}};
  const Result<PageSections> sections = attempt([&] { return splitPage(shape, frame, unpacked); });
  if (!sections) return;
  const auto count = static_cast<size_t>(frame.valueCount());
  const std::vector<Section> definitions = readSection(sections->definitions, count, MaxLevels::kMostDefinitions);
  const std::vector<Section> repetitions =
      isRepeated ? readSection(sections->repetitions, count, MaxLevels::kMostRepetitions) : std::vector{Section{}};
  for (const Section& repeated : repetitions) {
    for (const Section& defined : definitions) {
      const LevelSet withValues = levelsBetween(repeated, defined.least, defined.seen);
      const LevelSet without = levelsBetween(repeated, std::max(defined.least, defined.seen + 1), defined.most);
      if (withValues != 0) layouts.push_back({withValues, cost});
      if (without != 0) layouts.push_back({without, cost});
    }
  }
}

}  // namespace

std::vector<LevelLayout> inferLevels(const PageFrame& frame, Bytes unpacked) {
  if (frame.valueCount() > limits::kValuesInPage) return {};
  std::vector<LevelLayout> layouts{{setOf({}), 2 * cost::kLevelsOverlooked}};
  const DataPageHeader v1 =
      frame.isV2() ? DataPageHeader{0, {}, Encoding::Rle, Encoding::Rle} : *frame.header.dataPageHeader;
  // parquet-java names BIT_PACKED for levels that a column does not have. Only the earliest writers really used it.
  if (v1.definitionLevelEncoding != Encoding::Rle) {
    layouts.push_back({setOf({0, 1}), (2 * cost::kLevelsOverlooked) + cost::kPadded});
    return layouts;
  }
  addLayouts(layouts, frame, unpacked, false, cost::kLevelsOverlooked);
  if (v1.repetitionLevelEncoding == Encoding::Rle) addLayouts(layouts, frame, unpacked, true, 0);
  return layouts;
}

}  // namespace floorplan
