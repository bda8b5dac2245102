#include "io/source.h"

#include <algorithm>
#include <ranges>

namespace floorplan {

PendingRead Source::read(Range range) const {
  PendingRead read{.source = id_, .range = range.within({0, size_}), .mergeGap = requestCost() / 4};
  if (read.range.empty()) read.result.emplace();
  for (const Block& block : kept_) {
    if (!read.result && block.range().contains(read.range)) read.result = block.slice(read.range);
  }
  return read;
}

std::optional<SharedBytes> ReadAhead::held(int64_t start, int64_t atLeast) const {
  const Range needed = Range{start, start + atLeast}.within({0, source_->size()});
  if (needed.empty()) return SharedBytes{};
  for (const Block& block : std::views::reverse(blocks_)) {
    if (block.range().contains(needed)) return block.slice({needed.start, block.range().end});
  }
  return std::nullopt;
}

Task<SharedBytes> ReadAhead::from(int64_t start, int64_t atLeast, int64_t until) {
  if (auto bytes = held(start, atLeast)) co_return *bytes;
  constexpr int64_t kMostHeld = 12 * kMiB;
  int64_t total = 0;
  for (const Block& block : blocks_) total += block.bytes.size();
  for (; total > kMostHeld || blocks_.size() > 64; blocks_.erase(blocks_.begin()))
    total -= blocks_.front().bytes.size();
  co_await fetchOne({start, std::max(start + atLeast, until)});
  co_return blocks_.back().bytes;
}

Task<> ReadAhead::fetchOne(Range range) {
  SharedBytes bytes = co_await source_->read(range);
  blocks_.push_back({std::max<int64_t>(range.start, 0), std::move(bytes)});
}

Task<> ReadAhead::fetch(std::vector<Range> ranges) {
  Tasks reads;
  for (const Range range : ranges) {
    if (!held(range.start, range.size())) reads.push_back(fetchOne(range));
  }
  co_await whenAll(std::move(reads));
}

void ReadAhead::dropBefore(int64_t offset) {
  std::erase_if(blocks_, [&](const Block& block) { return block.range().end <= offset; });
}

}  // namespace floorplan
