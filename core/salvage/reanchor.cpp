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

class Anchoring {
 public:
  Anchoring(const File& file, std::span<const StrayPage> pages)
      : file_(file), pages_(pages), lastShift_(gapBeforeFooter(file)) {
    valuesBefore_.push_back(0);
    breaksBefore_.push_back(0);
    for (size_t i = 0; i < pages.size(); ++i) {
      valuesBefore_.push_back(valuesBefore_.back() + (pages[i].isDictionary ? 0 : pages[i].values));
      breaksBefore_.push_back(breaksBefore_.back() +
                              (pages[i].isDictionary || pages[i].before != Boundary::None ? 1 : 0));
    }
    for (int group = 0; group < file.rowGroupCount(); ++group) {
      for (int leaf = 0; leaf < file.schema().leafCount() && file.rowGroup(group).numRows > 0; ++leaf) {
        chunks_.push_back({file.chunk(group, leaf)});
        ++chunksOfSize_[chunks_.back().chunk.bytes.size()];
      }
    }
  }

  std::vector<Anchored> run() {
    int64_t end = 0;
    int64_t shift = 0;
    for (Anchored& anchored : chunks_) {
      anchored.found = find(anchored.chunk, end, shift);
      if (!anchored.found) continue;
      end = anchored.found->end;
      if (anchored.found->size() == anchored.chunk.bytes.size())
        shift = anchored.found->start - anchored.chunk.bytes.start;
    }
    fillBetween();
    return std::move(chunks_);
  }

 private:
  size_t firstPageFrom(int64_t offset) const {
    return std::ranges::partition_point(pages_, [&](const StrayPage& page) { return page.bytes.start < offset; }) -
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

  std::optional<Range> find(const Chunk& chunk, int64_t notBefore, int64_t shift) const {
    const auto isExact = [&](std::optional<Range> run) {
      return run && run->start >= notBefore && run->size() == chunk.bytes.size();
    };
    for (const int64_t start : {chunk.bytes.start + shift, chunk.bytes.start + lastShift_}) {
      const std::optional<Range> run = runAt(firstPageFrom(start), chunk);
      if (isExact(run) && run->start == start) return run;
    }
    // Elsewhere a match counts only if no other chunk could be taken for this one.
    const bool isUnique = chunksOfSize_.at(chunk.bytes.size()) == 1;
    const size_t next = firstPageFrom(notBefore);
    constexpr size_t kSearched = 4096;
    for (size_t first = next; first < std::min(pages_.size(), next + kSearched); ++first) {
      const bool isNear = std::abs(pages_[first].bytes.start - (chunk.bytes.start + shift)) < chunk.bytes.size() / 2;
      const std::optional<Range> run = runAt(first, chunk);
      if (!isExact(run) || !(isUnique || isNear)) continue;
      // Where all pages are alike, any of them starts a run of the right size.
      const bool mayBeMidChunk = pages_[first].before == Boundary::Gap || isExact(runAt(first + 1, chunk));
      return pages_[first].isDictionary || !mayBeMidChunk ? run : std::nullopt;
    }
    return std::nullopt;
  }

  /// A chunk between two that were found has the bytes between them, and its reader steps over the damage there.
  void fillBetween() {
    for (size_t i = 0; i < chunks_.size(); ++i) {
      const bool isFirst = i == 0;
      const bool isLast = i + 1 == chunks_.size();
      if (chunks_[i].found || (!isFirst && !chunks_[i - 1].found) || (!isLast && !chunks_[i + 1].found) ||
          pages_.empty())
        continue;
      const Range between{isFirst ? 0 : chunks_[i - 1].found->end,
                          isLast ? file_.dataEnd() : chunks_[i + 1].found->start};
      const size_t first = firstPageFrom(between.start);
      const size_t last = firstPageFrom(between.end);
      const bool startsInStep = first < last && pages_[first].before != Boundary::Gap;
      chunks_[i].found = Range{startsInStep ? pages_[first].bytes.start : between.start, between.end};
      if (first < last && (isLast || pages_[last].before != Boundary::Gap))
        chunks_[i].found->end = pages_[last - 1].bytes.end;
    }
  }

  const File& file_;
  std::span<const StrayPage> pages_;
  int64_t lastShift_;
  std::vector<int64_t> valuesBefore_;
  std::vector<int64_t> breaksBefore_;
  std::vector<Anchored> chunks_;
  std::map<int64_t, int> chunksOfSize_;
};

}  // namespace

std::vector<PlannedGroup> reanchor(const File& file, std::span<const StrayPage> pages) {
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
