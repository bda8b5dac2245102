#include "salvage/grouping.h"

#include <algorithm>
#include <functional>

#include "salvage/type_guess.h"

namespace floorplan {
namespace {

enum class Outcome : uint8_t { Complete, RanOut, Mismatch };

/// One way to read the pages at some place as a row group.
struct Reading {
  StrayGroup group;
  Outcome outcome = Outcome::Complete;
  size_t end = 0;
};

/// The format records a row group's size only in the footer. So each size that the first column's pages allow is tried,
/// and stands only if every other column's pages come to exactly as many rows and decode as that column's type.
class Grouping {
 public:
  Grouping(PageTrial& trial, const StrayPages& found, const Schema& schema)
      : trial_(trial), found_(found), pages_(found.pages), schema_(schema) {}

  Task<std::vector<StrayGroup>> run(std::span<const int64_t> knownRows) {
    std::vector<StrayGroup> groups;
    bool isInStep = true;
    for (size_t at = 0; at < pages_.size() && schema_.leafCount() > 0;) {
      Job::current().report(static_cast<int64_t>(at), std::ssize(pages_));
      isInStep &= pages_[at].before != Boundary::Gap;
      if (!isInStep) knownRows = {};
      if (!isInStep && !hasDistinctOrder()) break;
      const int64_t known = groups.size() < knownRows.size() ? knownRows[groups.size()] : 0;
      std::optional<Reading> reading = co_await choose(at, known, isInStep);
      isInStep = reading && reading->outcome == Outcome::Complete;
      at = reading ? reading->end : at + 1;
      if (isInStep) usualRows_ = reading->group.rows;
      if (reading) groups.push_back(std::move(reading->group));
    }
    co_return groups;
  }

 private:
  /// Whether the columns' widths tell where a row group starts, so that one can be found again after a gap.
  bool hasDistinctOrder() const {
    std::u32string widths;
    for (int leaf = 0; leaf < schema_.leafCount(); ++leaf)
      widths += static_cast<char32_t>(schema_.leaf(leaf).type.width + 1);
    return (widths + widths).find(widths, 1) == widths.size();
  }

  bool runsOutAt(size_t page, size_t groupStart) const {
    return page == pages_.size() || (page > groupStart && pages_[page].before == Boundary::Gap);
  }
  bool startsChunk(size_t page) const { return pages_[page].isDictionary || pages_[page].before != Boundary::None; }

  /// Indices say nothing of their type, and a flat column's rows are in its headers, so most pages need no decoding.
  Task<std::optional<int64_t>> rowsIn(size_t page, size_t chunkStart, const Leaf& leaf, bool thorough) {
    const StrayPage& stray = pages_[page];
    if (stray.isIndexed() && !pages_[chunkStart].isDictionary) co_return std::nullopt;
    if (stray.hint && stray.hint->type != leaf.type.physical) co_return std::nullopt;
    const bool isTaken = leaf.maxRepetition == 0 && page > chunkStart && (stray.isIndexed() || !thorough);
    co_return isTaken ? std::optional<int64_t>(stray.values) : co_await trial_.rowsAs(page, leaf);
  }

  Task<> readChunk(Reading& reading, size_t groupStart, const Leaf& leaf, bool thorough) {
    const size_t first = reading.end;
    int64_t rows = 0;
    for (size_t& at = reading.end; reading.outcome == Outcome::Complete;) {
      const bool isFull = rows == reading.group.rows;
      const bool isOver = runsOutAt(at, groupStart) || (at > first && startsChunk(at));
      // A full chunk may still have pages that only end its last row.
      if (isFull && (isOver || leaf.maxRepetition == 0)) break;
      const std::optional<int64_t> more = isOver ? std::nullopt : co_await rowsIn(at, first, leaf, thorough);
      if (isFull && more != 0) break;
      if (!more || rows + *more > reading.group.rows) {
        reading.outcome = runsOutAt(at, groupStart) ? Outcome::RanOut : Outcome::Mismatch;
      } else {
        rows += *more;
        ++at;
      }
    }
    if (rows > 0) reading.group.chunks.push_back({first, reading.end});
  }

  Task<Reading> read(size_t start, int64_t rows, bool thorough) {
    Reading reading{.group = {.rows = rows}, .end = start};
    for (int leaf = 0; leaf < schema_.leafCount() && reading.outcome == Outcome::Complete; ++leaf) {
      co_await readChunk(reading, start, schema_.leaf(leaf), thorough);
    }
    if (!runsOutAt(reading.end, start) && pages_[reading.end].isIndexed()) reading.outcome = Outcome::Mismatch;
    co_return reading;
  }

  Task<std::vector<Reading>> everyReading(size_t start) {
    std::vector<Reading> readings;
    int64_t rows = 0;
    for (size_t at = start; !runsOutAt(at, start) && (at == start || !startsChunk(at)); ++at) {
      const std::optional<int64_t> more = co_await rowsIn(at, start, schema_.leaf(0), true);
      if (!more) break;
      rows += *more;
      const bool goesOn = !runsOutAt(at + 1, start) && pages_[at + 1].isIndexed();
      if (*more == 0 || goesOn) continue;
      Reading reading = co_await read(start, rows, true);
      if (reading.outcome != Outcome::Mismatch) readings.push_back(std::move(reading));
      if (readings.size() == kMostReadings) break;
    }
    co_return readings;
  }

  /// Whether the next row groups can be read too: as this one, or in some other way.
  Task<bool> leadsOn(const Reading& reading) {
    size_t at = reading.end;
    for (int groups = 0; groups < 64 && !runsOutAt(at, 0); ++groups) {
      const Reading next = co_await read(at, reading.group.rows, true);
      if (next.outcome == Outcome::Mismatch) co_return !(co_await everyReading(at)).empty();
      at = next.end;
    }
    co_return true;
  }

  bool splitsNoWholeChunk(const Reading& reading) const {
    return std::ranges::all_of(reading.group.chunks, [&](PageRun run) {
      const std::span inner = std::span(pages_).subspan(run.first, run.last - run.first - 1);
      return std::ranges::none_of(inner, [](const StrayPage& page) {
        return page.encoding == Encoding::Plain && !page.isDictionary && page.looksLikeWholeChunk();
      });
    });
  }

  bool endsTheFile(const Reading& reading) const {
    return reading.outcome == Outcome::Complete && reading.end == pages_.size() && !found_.endsInsidePage;
  }

  static void prefer(std::vector<Reading>& readings, auto isBetter) {
    if (std::ranges::any_of(readings, isBetter)) std::erase_if(readings, std::not_fn(isBetter));
  }

  Task<std::optional<Reading>> choose(size_t start, int64_t knownRows, bool isInStep) {
    if (const int64_t likely = knownRows > 0 ? knownRows : usualRows_; likely > 0) {
      Reading reading = co_await read(start, likely, !isInStep);
      if (reading.outcome == Outcome::Complete) co_return reading;
      // Pages that lead up to a footer have not run out, so a size that says so is part of the footer's damage.
      const bool mayRunOut = knownRows > 0 && !found_.footerStart;
      if (reading.outcome == Outcome::RanOut && mayRunOut && !reading.group.chunks.empty()) co_return reading;
    }
    std::vector<Reading> readings = co_await everyReading(start);
    if (!isInStep) std::erase_if(readings, [](const Reading& reading) { return reading.outcome != Outcome::Complete; });
    if (found_.footerStart && found_.gaps.empty())
      prefer(readings, [](const Reading& reading) { return reading.outcome == Outcome::Complete; });
    if (usualRows_ > 0) {
      // A row group of another size is most likely the last, and may be cut off just as one of the usual size may.
      prefer(readings,
             [&](const Reading& reading) { return endsTheFile(reading) || reading.outcome == Outcome::RanOut; });
      prefer(readings, [&](const Reading& reading) { return isSurelyAsUsual(reading); });
    }
    for (size_t i = readings.size(); readings.size() > 1 && i-- > 0;) {
      if (!co_await leadsOn(readings[i])) readings.erase(readings.begin() + static_cast<ptrdiff_t>(i));
    }
    prefer(readings, [&](const Reading& reading) { return splitsNoWholeChunk(reading); });
    if (readings.size() > 1) co_await preferUnmixedNumbers(readings);
    if (readings.empty()) co_return std::nullopt;
    co_return readings.size() == 1 || schema_.leafCount() == 1 ? std::move(readings.back())
                                                               : commonPart(std::move(readings[0]));
  }

  /// A column does not turn from integers to floats or back, so the first one ends before a page that would.
  Task<> preferUnmixedNumbers(std::vector<Reading>& readings) {
    const PageRun longest = readings.back().group.chunks[0];
    size_t end = longest.first;
    while (end < longest.last && co_await looksLikeNumbersOf(trial_, end, schema_.leaf(0))) ++end;
    const auto isUnmixed = [&](const Reading& reading) { return reading.group.chunks[0].last <= end; };
    const auto isWhole = [&](const Reading& reading) {
      return isUnmixed(reading) && reading.outcome == Outcome::Complete;
    };
    if (std::ranges::any_of(readings, isWhole)) prefer(readings, isUnmixed);
  }

  /// Equal pages come to the usual size whether or not they are all one column's. One page, or unequal ones, do not.
  bool isSurelyAsUsual(const Reading& reading) const {
    if (reading.group.rows != usualRows_) return false;
    const PageRun run = reading.group.chunks[0];
    const size_t first = run.first + (pages_[run.first].isDictionary ? 1 : 0);
    return first + 1 == run.last || pages_[first].values != pages_[run.last - 1].values;
  }

  /// All readings agree on the shortest one's first column, and on nothing after it.
  static Reading commonPart(Reading shortest) {
    shortest.group.chunks.resize(1);
    shortest.end = shortest.group.chunks[0].last;
    shortest.outcome = Outcome::Mismatch;
    return shortest;
  }

  static constexpr size_t kMostReadings = 256;

  PageTrial& trial_;
  const StrayPages& found_;
  const std::vector<StrayPage>& pages_;
  const Schema& schema_;
  int64_t usualRows_ = 0;
};

}  // namespace

size_t countPages(std::span<const StrayGroup> groups) {
  size_t pages = 0;
  for (const StrayGroup& group : groups) {
    for (const PageRun run : group.chunks) pages += run.last - run.first;
  }
  return pages;
}

Task<std::vector<StrayGroup>> groupPages(PageTrial& trial, const StrayPages& found, const Schema& schema,
                                         std::span<const int64_t> knownRows) {
  co_return co_await Grouping(trial, found, schema).run(knownRows);
}

}  // namespace floorplan
