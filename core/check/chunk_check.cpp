#include "check/chunk_check.h"

#include <set>

#include "check/value_range.h"
#include "scan/legacy_calendar.h"

namespace floorplan {
namespace {

class ChunkCheck {
 public:
  ChunkCheck(const Table& table, const Group& group, Chunk chunk, int column, CheckResult& result)
      : group_(group),
        column_(column),
        result_(result),
        place_(table.placeOf(group)),
        pages_(std::move(chunk), place_, {{0, table.partOf(group).file->rowGroup(group.rowGroup).numRows}},
               {.salvage = true}),
        chunk_(pages_.input().chunk()) {}

  Task<PageMap> run() {
    Tasks reads;
    reads.push_back(pages_.mapWhole());
    reads.push_back(readInto(readPageLocations(chunk_), locations_));
    reads.push_back(readInto(readPageBounds(chunk_), bounds_));
    reads.push_back(readInto(readBloomFilter(chunk_), bloom_));
    co_await whenAll(std::move(reads));
    audit_.emplace(chunk_.leaf(), bloom_);
    for (size_t page = 0; page < map().pages.size(); ++page) co_await checkPage(page);
    // A dictionary that no sound page uses is still part of the file.
    if (const Loss loss = co_await pages_.verifyDictionary()) report(loss);
    checkWhole();
    co_return map();
  }

 private:
  const PageMap& map() const { return pages_.map(); }

  void report(const Loss& loss) {
    // Opening has said where a file was cut off, and every chunk after that would only say it again.
    if (reported_.insert(loss).second && loss->cause != Cause::Truncated) result_.findings.push_back(*loss);
  }

  void warn(Cause cause, Range bytes, std::optional<int> page, const std::string& what) {
    result_.findings.push_back(
        Finding(*pages_.input().locate(Finding(cause, what), bytes, page, {})).as(Severity::Warning));
  }

  void distrust() { result_.distrusted.push_back({group_.part, chunk_.leafIndex}); }

  void lose(size_t index, const Loss& loss) {
    report(loss);
    isWhole_ = false;
    Range rows = map().pages[index].rowRange();
    // The row before may have gone on into this page.
    if (chunk_.leaf().maxRepetition > 0 && index > 0 && !map().pages[index - 1].endsWithRow) --rows.start;
    rows = place_.tableRows(rows.within({0, chunk_.rows()}));
    if (!rows.empty()) result_.losses.push_back({column_, rows, loss->cause});
  }

  /// A large page is gone through in parts of a few megabytes.
  Task<> checkPage(size_t index) {
    const Range rows = map().pages[index].rowRange();
    const int64_t bytesInRow = chunk_.meta.totalUncompressedSize / std::max<int64_t>(chunk_.rows(), 1);
    const int64_t step = std::clamp<int64_t>(4 * kMiB / std::max<int64_t>(bytesInRow, 1), 1, 64 * kKiB);
    if (!map().pages[index].bytes.empty()) {
      ++result_.pages;
      result_.checksummedPages += map().hasChecksums || (chunk_.cipher && !chunk_.cipher->pagesUseCtr) ? 1 : 0;
    }
    Observed observed;
    int64_t row = rows.start;
    do {
      const LoadedPage loaded = co_await pages_.load(index, {row, row + step});
      if (loaded.loss) co_return lose(index, loaded.loss);
      result_.deviates |= !loaded.page->isExact || (loaded.page->entries > 0 && loaded.page->repetition(0) != 0);
      if (loaded.rows == rows) observed = {};
      observed.add(audit_->observe(*loaded.page));
      row = loaded.rows.end;
    } while (row < rows.end);
    whole_.add(observed);
    checkPageBounds(index, observed);
  }

  void checkPageBounds(size_t index, const Observed& observed) {
    if (!bounds_ || bounds_->pageCount() != map().pages.size()) return;
    const auto wrong = contradiction(chunk_.leaf(), boundsOf(chunk_, bounds_->statistics(index)), observed);
    if (wrong && wrong->misleads) distrust();
    if (!wrong || std::exchange(indexIsWrong_, true)) return;
    warn(Cause::WrongStatistics, *chunk_.columnIndex, map().pageNumber(index),
         "its statistics in the column index " + wrong->how);
  }

  bool locationsAgree() const {
    const auto agrees = [](const PageEntry& indexed, const PageEntry& found) {
      return indexed.bytes == found.bytes && indexed.rowRange() == found.rowRange();
    };
    return locations_ && std::ranges::equal(PageMap::ofIndex(chunk_, *locations_).pages, map().pages, agrees);
  }

  void checkAgainstFooter() {
    const int64_t end = map().pages.empty() ? chunk_.bytes.end : map().pages.back().bytes.end;
    if (end != chunk_.bytes.end && !chunk_.file->isRebuilt()) {
      warn(Cause::MetadataMismatch, {chunk_.bytes.start, std::max(end, chunk_.bytes.end)}, std::nullopt,
           message("the footer gives it ", Counted{chunk_.bytes.size(), "byte"}, ", but its pages take ",
                   end - chunk_.bytes.start));
    }
    const int64_t data = chunk_.file->extent().start + chunk_.meta.dataPageOffset;
    // Some writers give the dictionary's offset here, and others leave the dictionary's header out of it.
    if (map().dictionary && !map().pages.empty() && data > map().pages[0].bytes.start)
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt,
           "the footer puts its first data page at the wrong byte");
    if (map().values != chunk_.meta.numValues && map().values > 0) {
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt,
           message("the footer gives it ", Counted{chunk_.meta.numValues, "value"}, ", but its pages hold ",
                   map().values));
    }
    if (chunk_.offsetIndex && !locationsAgree()) {
      warn(Cause::MetadataMismatch, *chunk_.offsetIndex, std::nullopt,
           "its offset index does not agree with its pages");
      distrust();
    }
    if (const auto wrong = contradiction(chunk_.leaf(), boundsOf(chunk_), whole_)) {
      warn(Cause::WrongStatistics, chunk_.bytes, std::nullopt, "its statistics " + wrong->how);
      if (wrong->misleads) distrust();
    }
  }

  void checkHeaders() {
    const auto odd = std::ranges::find_if(map().pages, &PageEntry::isIrregular);
    const PageEntry* page = odd != map().pages.end() ? &*odd : map().dictionary ? &*map().dictionary : nullptr;
    if (!page || !page->isIrregular) return;
    warn(Cause::MetadataMismatch, page->bytes, std::nullopt,
         "a page header gives a number the wrong type, for which other readers refuse it");
  }

  void checkHabits() {
    const std::optional<Deviation>& deviation = pages_.input().deviation();
    result_.deviates |= deviation.has_value();
    if (deviation && deviation->isRefused) {
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt, std::string(deviation->what));
      result_.findings.back().advising("Floorplan reads it, but common readers refuse it. A repair writes it again.");
    }
    if (exceedsItsType(chunk_.leaf().type, whole_)) {
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt,
           "it holds values beyond its type, " + chunk_.leaf().type.name);
      result_.findings.back().advising("Readers may refuse or cut such values. Have the writer declare a wider type.");
    }
    if (pages_.habits().writesZeroChecksums)
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt,
           "its checksums are 0, which is taken for none, though readers that verify them refuse it");
    if (pages_.habits().miscountsRows)
      warn(Cause::MetadataMismatch, chunk_.bytes, std::nullopt,
           "its page headers miscount their rows, so those are counted from the levels");
    std::optional<Finding> doubt = whole_.min ? zoneDoubtByValues(chunk_, *whole_.min) : std::nullopt;
    if (doubt) result_.findings.push_back(*doubt);
  }

  void reportMended(const PageEntry& page, int number) {
    const auto mended = pages_.input().mended().find(page.bytes.start);
    if (mended == pages_.input().mended().end() || page.bytes.empty()) return;
    const Finding& fault = mended->second;
    result_.findings.push_back(*pages_.input().locate(fault, page.bytes, number, {}));
    result_.findings.back().at({*fault.start, *fault.end});
  }

  void checkWhole() {
    if (map().dictionary) reportMended(*map().dictionary, 0);
    for (size_t page = 0; page < map().pages.size(); ++page) reportMended(map().pages[page], map().pageNumber(page));
    checkHeaders();
    checkHabits();
    if (map().surplus) report(map().surplus);
    if (isWhole_) checkAgainstFooter();
    if (audit_->bloomMissesValue()) {
      warn(Cause::WrongStatistics, bloom_->bytes, std::nullopt, "its Bloom filter denies a value that it holds");
      distrust();
    }
    if (const int64_t count = audit_->invalidStrings(); count > 0) {
      warn(Cause::InvalidUtf8, chunk_.bytes, std::nullopt,
           message("it holds ", Counted{count, "string"},
                   " with bytes that are not UTF-8, which are shown as in \\xe9"));
    }
  }

  const Group& group_;
  int column_;
  CheckResult& result_;
  GroupPlace place_;
  ChunkPages pages_;
  const Chunk& chunk_;
  std::optional<std::vector<PageLocation>> locations_;
  std::optional<PageBounds> bounds_;
  std::optional<BloomFilter> bloom_;
  std::optional<ValueAudit> audit_;
  Observed whole_;
  bool isWhole_ = true;
  bool indexIsWrong_ = false;
  std::set<Loss> reported_;
};

}  // namespace

Task<std::optional<PageMap>> checkChunk(const Table& table, const Group& group, int leaf, int column,
                                        CheckResult& result) {
  Result<Chunk> chunk = attempt([&] { return table.partOf(group).file->chunk(group.rowGroup, leaf); });
  if (chunk) co_return co_await ChunkCheck(table, group, std::move(*chunk), column, result).run();
  result.losses.push_back({column, group.rows, chunk.error().cause});
  chunk.error().file = table.placeOf(group).file;
  chunk.error().rows = group.rows;
  // Opening has already named the keys that are needed.
  if (chunk.error().cause != Cause::Encrypted) result.findings.push_back(chunk.error());
  co_return std::nullopt;
}

}  // namespace floorplan
