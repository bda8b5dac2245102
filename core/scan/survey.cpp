#include "scan/survey.h"

#include <algorithm>

#include "format/page_index.h"
#include "scan/page_placement.h"

namespace floorplan {
namespace {

class Survey {
 public:
  explicit Survey(ChunkInput& input) : input_(input), chunk_(input.chunk()), limit_(chunk_.bytes.end) {}

  Task<PageMap> run() {
    co_await findPages();
    co_await countRowsOfPages();
    if (!isSound()) {
      if (auto locations = co_await readPageLocations(chunk_)) {
        if (std::optional<PageMap> map = co_await mapByIndex(*locations)) co_return std::move(*map);
      }
      if (!hasGap() && (values_ != chunk_.meta.numValues || input_.leaf().maxRepetition > 0)) co_await findMiscounted();
    }
    co_return placePages(input_, std::move(found_));
  }

 private:
  bool hasGap() const { return std::ranges::any_of(found_.pages, &FoundPage::isGap); }

  bool isSound() const {
    int64_t rows = 0;
    for (const FoundPage& page : found_.pages) rows += page.entry.rows;
    return !hasGap() && rows == chunk_.rows();
  }

  /// Old writers left the dictionary's header out of the chunk's size, so its pages may run on to whatever is next.
  bool mayRunTo(int64_t end) {
    if (end > limit_ && !std::exchange(limitIsWidened_, true))
      limit_ = std::max(limit_, chunk_.file->nextStructure(chunk_));
    return end <= std::min(limit_, chunk_.file->dataEnd());
  }

  bool expectsPageAt(int64_t offset) {
    if (offset < std::min(chunk_.bytes.end, chunk_.file->dataEnd())) return true;
    return !hasGap() && values_ < chunk_.meta.numValues && !chunk_.file->isRebuilt() && mayRunTo(offset + 1);
  }

  Task<std::expected<PageFrame, NoHeader>> pageAt(int64_t offset) {
    const int64_t lastSize = found_.pages.empty() ? 0 : found_.pages.back().entry.bytes.size();
    const bool isLarge = input_.isWorthHopping(lastSize);
    if (isLarge) co_await input_.leap({offset, chunk_.bytes.end}, lastSize);
    const int64_t until = isLarge ? offset : std::min(offset + (4 * kMiB), chunk_.bytes.end + ChunkInput::kLookPast);
    auto frame = co_await input_.header(offset, until, found_.pages.size());
    if (frame && !mayRunTo(frame->bytes.end))
      co_return std::unexpected(NoHeader{"one that runs past the end of its column chunk"});
    if (frame && frame->isDictionary() && offset != chunk_.bytes.start)
      co_return std::unexpected(NoHeader{"a second dictionary"});
    co_return frame;
  }

  Task<> findPages() {
    for (int64_t at = chunk_.bytes.start; expectsPageAt(at);) {
      co_await yieldToHost();
      const auto frame = co_await pageAt(at);
      at = frame ? add(*frame) : co_await stepOver(at, frame.error());
    }
  }

  int64_t add(const PageFrame& frame) {
    FoundPage page{.entry = entryOf(frame, input_.leaf()), .hasChecksum = frame.header.crc.has_value()};
    if (frame.isDictionary())
      found_.dictionary = std::move(page);
    else if (frame.isData())
      found_.pages.push_back(std::move(page));
    if (frame.isData()) values_ += frame.valueCount();
    return frame.bytes.end;
  }

  /// Bytes inside a page can look like a header, so one counts only if its successors lead on past `beyond`.
  Task<bool> leadsPast(PageFrame frame, int64_t beyond) {
    while (frame.bytes.end < chunk_.bytes.end) {
      auto next = co_await pageAt(frame.bytes.end);
      if (!next) co_return false;
      if (next->bytes.start > beyond) break;
      frame = std::move(*next);
    }
    co_return true;
  }

  /// Notes the gap at `offset`, and returns where pages go on. The fault may be the size in the header before.
  Task<int64_t> stepOver(int64_t offset, NoHeader reason) {
    Finding why = co_await input_.missingHeader(offset, std::move(reason));
    FoundPage* before = !found_.pages.empty() ? &found_.pages.back()
                        : found_.dictionary   ? &*found_.dictionary
                                              : nullptr;
    const int64_t end = std::max(std::min(chunk_.bytes.end, chunk_.file->dataEnd()), offset + 1);
    int64_t resume = before && !before->isGap() ? before->entry.bytes.start : offset;
    while (resume < end) {
      const std::optional<PageFrame> frame = co_await findPageHeader(input_.bytes(), {resume + 1, end}, limit_);
      resume = frame ? frame->bytes.start : end;
      if (frame && frame->isData() && resume != offset && co_await leadsPast(*frame, offset)) break;
    }
    // Where the footer did not fit, bytes have been put in or taken out, and a page cut short ends in another's bytes.
    if (chunk_.file->isRebuilt() && before && !before->isGap() && !before->hasChecksum) {
      before->fault = finding(Cause::PageDamaged, "no page follows it where one should, so its end cannot be trusted");
    }
    if (resume < offset) {
      before->entry.bytes.end = resume;
      before->fault = finding(Cause::PageDamaged, "its header claims bytes that belong to the next page");
    } else if (!before && resume == chunk_.file->extent().start + chunk_.meta.dataPageOffset) {
      found_.dictionary = FoundPage{.entry = {.bytes = {offset, resume}}, .fault = std::move(why)};
    } else {
      found_.pages.push_back({.entry = {.bytes = {offset, resume}}, .fault = std::move(why)});
    }
    co_return resume;
  }

  Task<Page> decode(size_t index) {
    UnpackedPage page = co_await input_.unpack(found_.pages[index].entry.bytes, index);
    co_return decodeDataPage(input_.leaf(), page.frame, std::move(page.bytes));
  }

  Task<> recount(size_t index, bool mustBeExact) {
    co_await yieldToHost();
    const Result<Page> decoded = co_await attempt(decode(index));
    FoundPage& page = found_.pages[index];
    if (!decoded) {
      page.fault = decoded.error();
    } else if (mustBeExact && !decoded->isExact) {
      page.fault = finding(Cause::PageDamaged, "its header's count of ", page.entry.values,
                           " values is not what its bytes hold");
    }
    page.entry.rows = page.fault ? 0 : static_cast<int64_t>(decoded->rows);
  }

  Task<> countRowsOfPages() {
    for (size_t i = 0; i < found_.pages.size(); ++i) {
      if (!found_.pages[i].isGap() && found_.pages[i].entry.rows == PageEntry::kUncounted) co_await recount(i, false);
    }
  }

  /// Every header parses and yet the totals are wrong: the page whose body contradicts its header becomes the gap.
  Task<> findMiscounted() {
    for (size_t i = 0; i < found_.pages.size(); ++i) co_await recount(i, values_ != chunk_.meta.numValues);
  }

  /// Nothing if no page agrees with the index, which is then the more likely to be wrong.
  Task<std::optional<PageMap>> mapByIndex(std::span<const PageLocation> locations) {
    PageMap map = PageMap::ofIndex(chunk_, locations);
    map.basis = PageMap::Basis::Survey;
    map.hasChecksums = std::ranges::any_of(found_.pages, &FoundPage::hasChecksum);
    size_t agreeing = 0;
    for (size_t i = 0; i < map.pages.size(); ++i) {
      const PageEntry& entry = map.pages[i];
      const auto frame = co_await input_.header(entry.bytes.start, entry.bytes.start, i);
      // Reading a page checks it against its entry, and says how it differs.
      agreeing += frame && frame->bytes == entry.bytes ? 1 : 0;
    }
    co_return agreeing > 0 ? std::optional(std::move(map)) : std::nullopt;
  }

  ChunkInput& input_;
  const Chunk& chunk_;
  FoundPages found_;
  int64_t values_ = 0;
  int64_t limit_;
  bool limitIsWidened_ = false;
};

}  // namespace

Task<PageMap> surveyChunk(ChunkInput& input) { co_return co_await Survey(input).run(); }

}  // namespace floorplan
