#include "salvage/page_form.h"

namespace floorplan {

MaxLevels likeliestOf(LevelSet levels) {
  const int repetition = std::countr_zero(levels) / (MaxLevels::kMostDefinitions + 1);
  const int usual = (2 * repetition) + 1;
  for (int definition = usual; definition <= MaxLevels::kMostDefinitions; ++definition) {
    if ((levels & setOf({repetition, definition})) != 0) return {repetition, definition};
  }
  int definition = usual;
  while ((levels & setOf({repetition, definition})) == 0) --definition;
  return {repetition, definition};
}

std::optional<PageForm> intersect(const PageForm& a, const PageForm& b) {
  const bool conflict = (a.width && b.width && a.width != b.width) || (a.codec && b.codec && a.codec != b.codec);
  if (conflict || (a.levels & b.levels) == 0) return std::nullopt;
  return PageForm{a.levels & b.levels, a.width ? a.width : b.width, a.codec ? a.codec : b.codec};
}

}  // namespace floorplan
