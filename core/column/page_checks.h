#pragma once

#include "column/page.h"

namespace floorplan {

// What must hold of a page, whether it is decoded whole or in parts. Each of these fails with `page-damaged`.

void checkLevels(const Buffer<uint8_t>& levels, uint8_t maxLevel);
/// One changed level shifts every later value into another row, and a V2 header's count of nulls shows that for free.
void checkNullCount(const Leaf& leaf, const PageFrame& frame, int64_t nulls);
/// For the bytes after the last of `count` PLAIN values.
void checkPadding(Bytes leftOver, int64_t count);
int checkedIndexWidth(uint8_t width);
/// Notes that a page's values are the `indices` that it now has, and how far they reach.
void markIndexed(Page& page);
void checkIndices(const Page& page, size_t dictionarySize);

}  // namespace floorplan
