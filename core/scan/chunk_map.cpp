#include "scan/chunk_map.h"

#include <algorithm>

#include "format/page_index.h"
#include "scan/large_pages.h"
#include "scan/page_placement.h"

namespace floorplan {
namespace {

class ChunkMapper {
 public:
  explicit ChunkMapper(ChunkInput& input)
      : input_(input), headers_(input.headers()), chunk_(input.chunk()), limit_(chunk_.bytes.end) {}

  Task<PageMap> run() {
    co_await findPages();
    if (isOverwritten_) co_return placePages(input_, std::move(found_));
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

  Task<> findPages() {
    headers_.seek(chunk_.bytes.start);
    while (expectsPageAt(headers_.offset())) {
      co_await yieldToHost();
      const int64_t at = headers_.offset();
      HeaderResult frame = co_await headers_.peek();
      const bool isSecondDictionary = frame && frame->isDictionary() && at != chunk_.bytes.start;
      isOverwritten_ = endsAnotherFile(at, isSecondDictionary);
      if (isOverwritten_) co_return;
      if (isSecondDictionary) frame = std::unexpected(NoHeader{"a second dictionary"});
      if (frame && !mayRunTo(frame->bytes.end))
        frame = std::unexpected(NoHeader{"one that runs past the end of its column chunk"});
      if (frame) {
        add(*frame);
      } else {
        const int64_t resume = co_await stepOver(at, frame.error());
        headers_.seek(resume, found_.pages.size());
      }
    }
  }

  /// Whole pages that lead to a new chunk or to a footer too early are not this chunk's, so all of it is lost.
  bool endsAnotherFile(int64_t at, bool isDictionary) {
    const bool isEarly = values_ > 0 && values_ < chunk_.meta.numValues && at < chunk_.bytes.end;
    if (!isEarly || hasGap() || chunk_.file->isRebuilt() || chunk_.cipher) return false;
    const std::optional<SharedBytes> bytes = input_.bytes().held(at, 4);
    if (!isDictionary && !(bytes && startsLikeFooter(bytes->view))) return false;
    const Finding why =
        finding(Cause::Overwritten, "its pages end after ", values_, " of its ", chunk_.meta.numValues, " values, at ",
                isDictionary ? "another chunk" : "a footer", ", so they are another file's");
    found_ = {.pages = {{.entry = {.bytes = chunk_.bytes}, .fault = why}}};
    return true;
  }

  void add(const PageFrame& frame) {
    FoundPage page{.entry = entryOf(frame, input_.leaf()), .hasChecksum = frame.header.crc.has_value()};
    if (frame.isDictionary())
      found_.dictionary = std::move(page);
    else if (frame.isData())
      found_.pages.push_back(std::move(page));
    if (frame.isData()) values_ += frame.valueCount();
    headers_.advance(frame);
  }

  /// Notes the gap at `offset`, and returns where pages go on. The fault may be the size in the header before.
  Task<int64_t> stepOver(int64_t offset, NoHeader reason) {
    Finding why = co_await input_.missingHeader(offset, std::move(reason));
    FoundPage* before = !found_.pages.empty() ? &found_.pages.back()
                        : found_.dictionary   ? &*found_.dictionary
                                              : nullptr;
    const int64_t from = before && !before->isGap() ? before->entry.bytes.start : offset;
    int64_t resume = co_await headers_.findNextPage(from + 1, limit_, HeaderCursor::PageKinds::DataOnly);
    // Past the end that the footer gives, there is nowhere left to search.
    if (resume >= std::min(chunk_.bytes.end, chunk_.file->dataEnd())) resume = std::max(resume, offset + 1);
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
      PageEntry& entry = found_.pages[i].entry;
      if (found_.pages[i].isGap() || entry.rows != PageEntry::kUncounted) continue;
      entry.rows = (co_await countRowsOfLargePage(input_, entry)).value_or(PageEntry::kUncounted);
      if (entry.rows == PageEntry::kUncounted) co_await recount(i, false);
    }
  }

  /// Every header parses and yet the totals are wrong: the page whose body contradicts its header becomes the gap.
  Task<> findMiscounted() {
    for (size_t i = 0; i < found_.pages.size(); ++i) co_await recount(i, values_ != chunk_.meta.numValues);
  }

  /// Nothing if no page agrees with the index, which is then the more likely to be wrong.
  Task<std::optional<PageMap>> mapByIndex(std::span<const PageLocation> locations) {
    PageMap map = PageMap::ofIndex(chunk_, locations);
    map.basis = PageMap::Basis::Whole;
    map.hasChecksums = std::ranges::any_of(found_.pages, &FoundPage::hasChecksum);
    size_t agreeing = 0;
    for (size_t i = 0; i < map.pages.size(); ++i) {
      const PageEntry& entry = map.pages[i];
      headers_.seek(entry.bytes.start, i);
      const HeaderResult frame = co_await headers_.peekReadingTo(entry.bytes.start);
      // Reading a page checks it against its entry, and says how it differs.
      agreeing += frame && frame->bytes == entry.bytes ? 1 : 0;
    }
    co_return agreeing > 0 ? std::optional(std::move(map)) : std::nullopt;
  }

  ChunkInput& input_;
  HeaderCursor& headers_;
  const Chunk& chunk_;
  FoundPages found_;
  int64_t values_ = 0;
  int64_t limit_;
  bool limitIsWidened_ = false;
  bool isOverwritten_ = false;
};

}  // namespace

Task<PageMap> mapWholeChunk(ChunkInput& input) { co_return co_await ChunkMapper(input).run(); }

}  // namespace floorplan
