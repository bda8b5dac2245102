#include "scan/page_placement.h"

#include <algorithm>

namespace floorplan {
namespace {

class Placement {
 public:
  Placement(const ChunkInput& input, FoundPages found)
      : input_(input), chunk_(input.chunk()), found_(std::move(found)) {}

  PageMap run() {
    placeDictionary();
    dropHarmlessGap();
    for (const FoundPage& page : found_.pages) {
      map_.pages.push_back(page.entry);
      map_.values += page.entry.values;
      map_.hasChecksums |= page.hasChecksum;
    }
    std::ranges::any_of(found_.pages, &FoundPage::isGap) ? placeAroundGaps() : placeInOrder();
    return std::move(map_);
  }

 private:
  int64_t rowsIn(size_t begin, size_t end) const {
    int64_t rows = 0;
    for (size_t i = begin; i < end; ++i) rows += found_.pages[i].isGap() ? 0 : found_.pages[i].entry.rows;
    return rows;
  }

  void placeDictionary() {
    if (!found_.dictionary) return;
    map_.dictionary = found_.dictionary->entry;
    if (const auto& fault = found_.dictionary->fault)
      map_.dictionary->loss = input_.locate(*fault, map_.dictionary->bytes, 0, {0, chunk_.rows()});
  }

  /// A gap may hold no rows: every one is in the pages around it.
  void dropHarmlessGap() {
    std::vector<FoundPage>& pages = found_.pages;
    if (pages.empty() || rowsIn(0, pages.size()) != chunk_.rows()) return;
    // At the front it was the dictionary.
    if (pages[0].isGap() && !map_.dictionary) {
      found_.dictionary = std::move(pages[0]);
      pages.erase(pages.begin());
      placeDictionary();
    }
    // At the end, the footer's size for the chunk is too large.
    if (!pages.empty() && pages.back().isGap()) pages.pop_back();
    // Elsewhere bytes were put in, perhaps inside the page before, which would then decode to shifted values.
    for (size_t i = pages.size(); i-- > 1;) {
      if (!pages[i].isGap() || pages[i - 1].isGap()) continue;
      if (!pages[i - 1].hasChecksum) {
        const Finding suspect =
            finding(Cause::PageDamaged, "bytes that belong to no page follow it, and may have been put into it");
        pages[i - 1].entry.loss =
            input_.locate(suspect, {pages[i - 1].entry.bytes.start, pages[i].entry.bytes.end}, std::nullopt, {});
      }
      pages.erase(pages.begin() + static_cast<ptrdiff_t>(i));
    }
  }

  void loseTheRest(const Finding& why, Range bytes) {
    const Range rows{map_.rows, chunk_.rows()};
    map_.pages.resize(map_.placed);
    map_.pages.push_back({.bytes = {bytes.end, bytes.end}, .loss = input_.locate(why, bytes, std::nullopt, rows)});
    map_.place(rows.size());
  }

  Finding miscount(int64_t rows) const {
    return finding(Cause::MetadataMismatch, "expected ", Counted{chunk_.rows(), "row"}, " in its pages, found ", rows);
  }

  void placeInOrder() {
    const int64_t rows = rowsIn(0, found_.pages.size());
    // Bit-packed data comes in eights, so a header's count can be a little off without its body showing it.
    const bool anyMayBeWrong = rows != chunk_.rows() && map_.values != chunk_.meta.numValues && map_.pages.size() > 1 &&
                               std::abs(map_.values - chunk_.meta.numValues) < 8;
    if (anyMayBeWrong) return loseTheRest(miscount(rows), chunk_.bytes);
    for (const FoundPage& page : found_.pages) map_.place(page.entry.rows);
    if (rows > chunk_.rows()) map_.surplus = input_.locate(miscount(rows), chunk_.bytes, std::nullopt, {});
    if (rows >= chunk_.rows()) return;
    const Cause cause = chunk_.file->whyRowsAreMissing();
    if (cause == Cause::MetadataMismatch) return loseTheRest(miscount(rows), chunk_.bytes);
    loseTheRest(finding(cause, "its pages end after ", rows, " of its ", chunk_.rows(), " rows"),
                {chunk_.bytes.end, chunk_.bytes.end});
  }

  void placeAroundGaps() {
    const std::vector<FoundPage>& pages = found_.pages;
    const size_t first = std::ranges::find_if(pages, &FoundPage::isGap) - pages.begin();
    size_t last = pages.size();
    while (!pages[last - 1].isGap()) --last;
    const Range unknown{rowsIn(0, first), chunk_.rows() - rowsIn(last, pages.size())};
    if (unknown.size() < rowsIn(first, last)) return loseTheRest(miscount(rowsIn(0, pages.size())), chunk_.bytes);
    for (size_t i = 0; i < pages.size(); ++i) {
      const bool isPlaced = i < first || i >= last;
      if (pages[i].isGap()) {
        map_.pages[i].loss = input_.locate(*pages[i].fault, pages[i].entry.bytes, map_.pageNumber(i), unknown);
      } else if (!isPlaced) {
        map_.pages[i].loss = map_.pages[first].loss;
      }
      map_.place(isPlaced ? pages[i].entry.rows : i == first ? unknown.size() : 0);
    }
  }

  const ChunkInput& input_;
  const Chunk& chunk_;
  FoundPages found_;
  PageMap map_{.basis = PageMap::Basis::Whole, .foundAll = true};
};

}  // namespace

PageMap placePages(const ChunkInput& input, FoundPages found) { return Placement(input, std::move(found)).run(); }

}  // namespace floorplan
