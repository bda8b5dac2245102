#include "column/page_checks.h"

namespace floorplan {
namespace {

template <class T>
[[gnu::noinline]] T greatest(const Buffer<T>& values) {
  T most = 0;
  for (const T value : values) most = std::max(most, value);
  return most;
}

}  // namespace

void checkLevels(const Buffer<uint8_t>& levels, uint8_t maxLevel) {
  if (const uint8_t most = greatest(levels); most > maxLevel)
    fail(Cause::PageDamaged, "expected levels up to ", maxLevel, ", found ", most);
}

void checkNullCount(const Leaf& leaf, const PageFrame& frame, int64_t nulls) {
  const int32_t claimed = frame.header.dataPageHeaderV2->numNulls;
  // Under a repeated field, writers may leave out null and empty ancestors.
  if (leaf.maxRepetition > 0 ? claimed <= nulls : claimed == nulls) return;
  fail(Cause::PageDamaged, "expected ", claimed, " nulls, found ", nulls);
}

void checkPadding(Bytes leftOver, int64_t count) {
  // fastparquet pads with zeros. Anything else means that the count is wrong, and the values may sit in the wrong rows.
  if (!allZero(leftOver))
    fail(Cause::PageDamaged, "expected ", count, " values to fill it, found ", leftOver.size(), " bytes more");
}

int checkedIndexWidth(uint8_t width) {
  if (width > 32) fail(Cause::PageDamaged, "expected dictionary indices of at most 32 bits, found ", width);
  return width;
}

void markIndexed(Page& page) {
  page.isIndexed = true;
  page.indicesReach = uint64_t{greatest(page.indices)} + 1;
}

void checkIndices(const Page& page, size_t dictionarySize) {
  if (page.indicesReach <= dictionarySize) return;
  fail(Cause::PageDamaged, "expected indices into a dictionary of ", dictionarySize, " values, found ",
       page.indicesReach - 1);
}

}  // namespace floorplan
