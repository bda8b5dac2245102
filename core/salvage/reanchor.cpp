#include "salvage/reanchor.h"

#include <algorithm>
#include <map>

#include "salvage/fit.h"

namespace floorplan {
namespace {

struct Anchored {
  Chunk chunk;
  std::optional<Range> found;
};

/// Columns that do not compress give chunks of equal size, so a chunk is never taken for being near its place. It is
/// exactly where a neighbour's shift puts it, or it is the only one of its size.
class Anchoring {
 public:
  Anchoring(const File& file, std::span<const ScannedPage> pages)
      : file_(file), pages_(pages), lastShift_(gapBeforeFooter(file)) {
    valuesBefore_.push_back(0);
    breaksBefore_.push_back(0);
    for (const ScannedPage& page : pages) {
      valuesBefore_.push_back(valuesBefore_.back() + (page.isDictionary ? 0 : page.values));
      breaksBefore_.push_back(breaksBefore_.back() + (page.startsChunk() ? 1 : 0));
    }
    for (int group = 0; group < file.rowGroupCount(); ++group) {
      for (int leaf = 0; leaf < file.schema().leafCount() && file.rowGroup(group).numRows > 0; ++leaf) {
        chunks_.push_back({file.chunk(group, leaf)});
        ++chunksOfSize_[chunks_.back().chunk.bytes.size()];
      }
    }
  }

  std::vector<Anchored> run() {
    size_t first = extendForwards(0, chunks_.size(), 0);
    const size_t last = extendBackwards(first, chunks_.size(), lastShift_);
    for (size_t i = first; i < last; ++i) {
      const std::optional<int64_t> shift = search(i, last);
      if (!shift) continue;
      const size_t next = extendForwards(i, last, *shift);
      extendBackwards(first, i, *shift);
      first = next;
      i = std::max(i, next - 1);
    }
    fillBetween();
    return std::move(chunks_);
  }

 private:
  size_t firstPageFrom(int64_t offset) const {
    return std::ranges::partition_point(pages_, [&](const ScannedPage& page) { return page.bytes.start < offset; }) -
           pages_.begin();
  }

  /// The unbroken pages from `first` that hold the chunk's values.
  std::optional<Range> runAt(size_t first, const Chunk& chunk) const {
    if (first == pages_.size() || pages_[first].isIndexed()) return std::nullopt;
    const int64_t wanted = valuesBefore_[first] + chunk.meta.numValues;
    const size_t last = std::ranges::lower_bound(valuesBefore_, wanted) - valuesBefore_.begin();
    if (last <= first || last > pages_.size() || valuesBefore_[last] != wanted ||
        breaksBefore_[last] != breaksBefore_[first + 1])
      return std::nullopt;
    return Range{pages_[first].bytes.start, pages_[last - 1].bytes.end};
  }

  bool isExact(size_t page, const Chunk& chunk) const {
    const std::optional<Range> run = runAt(page, chunk);
    return run && run->size() == chunk.bytes.size();
  }

  /// The bytes that the chunks found so far leave for those from `first` to just before `last`.
  Range roomFor(size_t first, size_t last) const {
    while (first > 0 && !chunks_[first - 1].found) --first;
    while (last < chunks_.size() && !chunks_[last].found) ++last;
    return {first > 0 ? chunks_[first - 1].found->end : 0,
            last < chunks_.size() ? chunks_[last].found->start : file_.dataEnd()};
  }

  bool anchor(size_t index, int64_t shift, Range room) {
    const Range bytes = chunks_[index].chunk.bytes.shifted(shift);
    if (!room.contains(bytes) || runAt(firstPageFrom(bytes.start), chunks_[index].chunk) != bytes) return false;
    chunks_[index].found = bytes;
    return true;
  }

  /// These return where the shift stops holding.
  size_t extendForwards(size_t first, size_t last, int64_t shift) {
    Range room = roomFor(first, last);
    for (; first < last && anchor(first, shift, room); ++first) room.start = chunks_[first].found->end;
    return first;
  }

  size_t extendBackwards(size_t first, size_t last, int64_t shift) {
    Range room = roomFor(first, last);
    for (; last > first && anchor(last - 1, shift, room); --last) room.end = chunks_[last - 1].found->start;
    return last;
  }

  std::optional<int64_t> search(size_t index, size_t last) const {
    constexpr size_t kSearched = 4096;
    const Chunk& chunk = chunks_[index].chunk;
    if (chunksOfSize_.at(chunk.bytes.size()) > 1) return std::nullopt;
    const size_t from = firstPageFrom(roomFor(index, last).start);
    for (size_t page = from; page < std::min(pages_.size(), from + kSearched); ++page) {
      if (!isExact(page, chunk)) continue;
      // Where all pages are alike, any of them starts a run of the right size.
      const bool mayBeMidChunk = pages_[page].before == Boundary::Gap || isExact(page + 1, chunk);
      if (!pages_[page].isDictionary && mayBeMidChunk) break;
      return pages_[page].bytes.start - chunk.bytes.start;
    }
    return std::nullopt;
  }

  /// A lone chunk between two that were found has the bytes between them, and its reader steps over the damage there.
  /// The first of several has its pages up to the damage.
  void fillBetween() {
    std::vector<std::pair<size_t, Range>> filled;
    for (size_t i = 0; i < chunks_.size(); ++i) {
      if (chunks_[i].found || (i > 0 && !chunks_[i - 1].found)) continue;
      const Range room = roomFor(i, i + 1);
      const size_t first = firstPageFrom(room.start);
      size_t last = firstPageFrom(room.end);
      const bool startsInStep = first < last && pages_[first].before != Boundary::Gap;
      Range bytes{startsInStep ? pages_[first].bytes.start : room.start, room.end};
      const bool isLast = i + 1 == chunks_.size();
      if (isLast || chunks_[i + 1].found) {
        if (first < last && (isLast || pages_[last].before != Boundary::Gap)) bytes.end = pages_[last - 1].bytes.end;
        filled.emplace_back(i, bytes);
      } else if (startsInStep) {
        const int64_t limit = std::min(bytes.start + chunks_[i].chunk.bytes.size(), room.end);
        for (last = first + 1; last < pages_.size() && !pages_[last].startsChunk() && pages_[last].bytes.end < limit;)
          ++last;
        const bool meetsDamage = last == pages_.size() || pages_[last].before == Boundary::Gap;
        if (meetsDamage) filled.emplace_back(i, Range{bytes.start, pages_[last - 1].bytes.end});
      }
    }
    for (const auto& [index, bytes] : filled) chunks_[index].found = bytes;
  }

  const File& file_;
  std::span<const ScannedPage> pages_;
  int64_t lastShift_;
  std::vector<int64_t> valuesBefore_;
  std::vector<int64_t> breaksBefore_;
  std::vector<Anchored> chunks_;
  std::map<int64_t, int> chunksOfSize_;
};

}  // namespace

std::vector<PlannedGroup> reanchor(const File& file, std::span<const ScannedPage> pages) {
  std::vector<PlannedGroup> groups;
  for (Anchored& anchored : Anchoring(file, pages).run()) {
    if (anchored.chunk.leafIndex == 0) groups.push_back({.rows = anchored.chunk.rows()});
    ColumnMetaData meta = std::move(anchored.chunk.meta);
    const Range bytes = anchored.found.value_or(Range{});
    meta.dataPageOffset = bytes.start;
    meta.totalCompressedSize = bytes.size();
    meta.dictionaryPageOffset = meta.indexPageOffset = meta.bloomFilterOffset = std::nullopt;
    groups.back().chunks.push_back({.metaData = std::move(meta)});
  }
  return groups;
}

}  // namespace floorplan
