#include "salvage/page_scan.h"

#include <algorithm>

#include "base/limits.h"
#include "column/page.h"
#include "scan/header_cursor.h"

namespace floorplan {
namespace {

struct Structure {
  int64_t size;
  Boundary boundary;
  std::shared_ptr<const ColumnHint> hint;
  bool isIndex = false;
  std::vector<PageLocation> locations;
};

std::shared_ptr<const ColumnHint> hintOf(const ColumnMetaData& meta) {
  if (!meta.pathInSchema || meta.pathInSchema->empty()) return nullptr;
  return std::make_shared<const ColumnHint>(
      meta.type, std::vector<std::string>(meta.pathInSchema->begin(), meta.pathInSchema->end()));
}

/// The size of the record that `bytes` begin with, or 0.
int64_t sizeOf(Bytes bytes, auto& record) {
  const thrift::Outcome outcome = thrift::parse(bytes, record);
  return outcome ? static_cast<int64_t>(outcome.size) : 0;
}

/// Whatever else writers put among pages.
std::optional<Structure> structureAt(Bytes bytes) {
  ColumnMetaData meta;
  ColumnChunk chunk;
  BloomFilterHeader bloom;
  ColumnIndex bounds;
  OffsetIndex locations;
  if (const int64_t size = sizeOf(bytes, meta)) return Structure{size, Boundary::Chunk, hintOf(meta)};
  if (const int64_t size = sizeOf(bytes, chunk); size > 0 && chunk.metaData)
    return Structure{size, Boundary::Chunk, hintOf(*chunk.metaData)};
  if (const int64_t size = sizeOf(bytes, bloom); size > 0 && bloom.numBytes > 0)
    return Structure{size + bloom.numBytes, Boundary::Group};
  if (const int64_t size = sizeOf(bytes, bounds)) return Structure{size, Boundary::Group, nullptr, true};
  if (const int64_t size = sizeOf(bytes, locations))
    return Structure{size, Boundary::Group, nullptr, true, std::move(locations.pageLocations)};
  return std::nullopt;
}

class Scanner {
 public:
  Scanner(const Source& source, Range range) : input_(source), headers_(source, input_, range), range_(range) {}

  Task<PageScan> run() {
    found_.end = range_.start;
    for (size_t steps = 0; !headers_.atEnd() && !found_.footerStart && !found_.endsInsidePage; ++steps) {
      Job::current().report(headers_.offset() - range_.start, range_.size());
      if (steps % 64 == 0) co_await yieldToHost();
      const HeaderResult frame = co_await headers_.peek();
      if (frame && frame->bytes.end <= range_.end)
        add(*frame);
      else if (!co_await stepOverStructure())
        co_await stepOverGap(frame || frame.error().ranOut);
    }
    co_return std::move(found_);
  }

 private:
  void add(const PageFrame& frame) {
    headers_.advance(frame);
    found_.end = frame.bytes.end;
    if (!frame.isData() && !frame.isDictionary()) return;
    ScannedPage page{frame.bytes,      frame.valueCount(),   frame.header.uncompressedPageSize,
                     frame.encoding(), frame.isDictionary(), std::exchange(boundary_, Boundary::Unknown)};
    const bool followsDictionary = !found_.pages.empty() && found_.pages.back().isDictionary;
    if (page.isDictionary) page.before = std::max(page.before, Boundary::Chunk);
    if (page.before == Boundary::Unknown && (followsDictionary || page.isIndexed())) page.before = Boundary::None;
    // The chunks of a row group without rows are empty dictionaries.
    if (followsDictionary && page.startsChunk() && page.before != Boundary::Gap && found_.pages.back().values == 0) {
      page.before = std::max(page.before, found_.pages.back().before);
      found_.pages.pop_back();
    }
    found_.pages.push_back(std::move(page));
    found_.endsWithIndex = false;
  }

  /// The file's own offset index lists the data pages of one chunk. It counts only if all of them were found there.
  void markChunk(std::span<const PageLocation> locations) {
    std::vector<ScannedPage>& pages = found_.pages;
    if (locations.empty()) return;
    const auto startOf = [&](const ScannedPage& page) { return page.bytes.start - (range_.start - kMagicSize); };
    const size_t first = std::ranges::lower_bound(pages, locations[0].offset, {}, startOf) - pages.begin();
    const size_t last = first + locations.size();
    if (last > pages.size() || !std::ranges::equal(std::span(pages).subspan(first, locations.size()), locations, {},
                                                   startOf, &PageLocation::offset))
      return;
    for (size_t i = first; i <= last && i < pages.size(); ++i) {
      if (pages[i].before == Boundary::Unknown)
        pages[i].before = i == first || i == last ? Boundary::Chunk : Boundary::None;
    }
  }

  Task<bool> stepOverStructure() {
    const int64_t at = headers_.offset();
    const Bytes bytes = (co_await input_.from(at, 256 * kKiB, at + kMiB))
                            .view.substr(0, static_cast<size_t>(std::min(range_.end - at, 4 * kMiB)));
    if (startsLikeFooter(bytes)) {
      found_.footerStart = at;
      co_return true;
    }
    const std::optional<Structure> structure = structureAt(bytes);
    if (!structure || structure->size > range_.end - at) co_return false;
    if (structure->hint && !found_.pages.empty() && boundary_ == Boundary::Unknown)
      found_.pages.back().hint = structure->hint;
    markChunk(structure->locations);
    found_.endsWithIndex |= structure->isIndex && boundary_ != Boundary::Gap;
    boundary_ = std::max(boundary_, structure->boundary);
    found_.end = at + structure->size;
    headers_.seek(found_.end);
    co_return true;
  }

  /// By the page's own checksum, or by gzip's.
  Task<bool> isVerified(const ScannedPage& page) {
    const SharedBytes stored =
        co_await input_.from(page.bytes.start, std::min(page.bytes.size(), limits::kPageBytes), page.bytes.end);
    const auto frame = parsePageHeader(stored, 0);
    if (!frame) co_return false;
    const Bytes body = stored.slice(frame->body, frame->header.compressedPageSize).view;
    if (frame->header.crc) co_return std::bit_cast<int32_t>(crc32Of(body)) == frame->header.crc;
    co_return !frame->isV2() && attempt([&] { return unpackPage(*frame, body, {Codec::Gzip}); });
  }

  Task<> stepOverGap(bool mayBeCutPage) {
    int64_t at = headers_.offset();
    // If bytes were taken out of the page before, the next one starts inside what that claims.
    const bool followsPage = !found_.pages.empty() && found_.pages.back().bytes.end == at;
    const int64_t resume = co_await headers_.findNextPage((followsPage ? found_.pages.back().bytes.start : at) + 1,
                                                          range_.end, HeaderCursor::PageKinds::Any);
    const SharedBytes around = co_await input_.from(std::max<int64_t>(at - 1, 0), 9, at);
    const bool zerosReachBack = around.size() > 1 && allZero(around.view.substr(0, 9));
    // Damage that reaches a header may have started in the page before it, which only a checksum would show.
    bool isSuspect = followsPage && (zerosReachBack || resume < range_.end);
    if (isSuspect && resume > at) isSuspect = !co_await isVerified(found_.pages.back());
    if (isSuspect) {
      at = found_.pages.back().bytes.start;
      found_.pages.pop_back();
    }
    if (resume < range_.end)
      found_.gaps.push_back({at, resume});
    else
      found_.end = at;
    found_.endsInsidePage = resume == range_.end && (mayBeCutPage || isSuspect);
    boundary_ = Boundary::Gap;
    headers_.seek(resume);
  }

  ReadAhead input_;
  HeaderCursor headers_;
  Range range_;
  Boundary boundary_ = Boundary::Unknown;
  PageScan found_;
};

}  // namespace

Task<PageScan> scanPages(const Source& source, Range range) { co_return co_await Scanner(source, range).run(); }

}  // namespace floorplan
