#include "salvage/stray_pages.h"

#include "base/limits.h"
#include "column/page.h"
#include "salvage/footer_search.h"

namespace floorplan {
namespace {

struct Structure {
  int64_t size;
  Boundary boundary;
  std::shared_ptr<const ColumnHint> hint;
};

std::shared_ptr<const ColumnHint> hintOf(const ColumnMetaData& meta) {
  if (!meta.pathInSchema || meta.pathInSchema->empty()) return nullptr;
  return std::make_shared<const ColumnHint>(meta.type, std::string(meta.pathInSchema->front()),
                                            meta.pathInSchema->size() > 1);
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
  if (const int64_t size = sizeOf(bytes, bounds)) return Structure{size, Boundary::Group};
  if (const int64_t size = sizeOf(bytes, locations)) return Structure{size, Boundary::Group};
  return std::nullopt;
}

class StraySearch {
 public:
  StraySearch(const Source& source, Range range) : source_(source), input_(source), range_(range), at_(range.start) {}

  Task<StrayPages> run() {
    found_.end = at_;
    while (at_ < range_.end && !found_.footerStart && !found_.endsInsidePage) {
      Job::current().report(at_ - range_.start, range_.size());
      if (found_.pages.size() % 64 == 0) co_await yieldToHost();
      const bool pagesAreLarge = !found_.pages.empty() && found_.pages.back().bytes.size() > 2 * source_.requestCost();
      const auto frame =
          co_await readPageHeader(input_, at_, pagesAreLarge ? at_ : std::min(at_ + (4 * kMiB), range_.end));
      if (frame && frame->bytes.end <= range_.end)
        add(*frame);
      else if (!co_await stepOverStructure())
        co_await stepOverGap(frame || frame.error().ranOut);
    }
    co_return std::move(found_);
  }

 private:
  void add(const PageFrame& frame) {
    found_.end = at_ = frame.bytes.end;
    if (!frame.isData() && !frame.isDictionary()) return;
    found_.pages.push_back({frame.bytes, frame.valueCount(), frame.header.uncompressedPageSize, frame.encoding(),
                            frame.isDictionary(), std::exchange(boundary_, Boundary::None)});
  }

  Task<bool> stepOverStructure() {
    const Bytes bytes = (co_await input_.from(at_, 256 * kKiB, at_ + kMiB))
                            .view.substr(0, static_cast<size_t>(std::min(range_.end - at_, 4 * kMiB)));
    if (startsLikeFooter(bytes)) {
      found_.footerStart = at_;
      co_return true;
    }
    const std::optional<Structure> structure = structureAt(bytes);
    if (!structure || structure->size > range_.end - at_) co_return false;
    if (structure->hint && !found_.pages.empty()) found_.pages.back().hint = structure->hint;
    boundary_ = std::max(boundary_, structure->boundary);
    found_.end = at_ += structure->size;
    co_return true;
  }

  /// The next header that another follows, on past where the walk stands: one alone may be chance, or data.
  Task<int64_t> nextPages(int64_t from) {
    while (true) {
      const std::optional<PageFrame> frame = co_await findPageHeader(input_, {from, range_.end}, range_.end);
      if (!frame) co_return range_.end;
      if (co_await leadsOn(frame->bytes.end)) co_return frame->bytes.start;
      from = frame->bytes.start + 1;
    }
  }

  Task<bool> leadsOn(int64_t offset) {
    while (offset != range_.end) {
      const auto next = co_await readPageHeader(input_, offset, offset);
      if (!next || offset > at_) co_return next.has_value();
      offset = next->bytes.end;
    }
    co_return true;
  }

  /// By the page's own checksum, or by gzip's.
  Task<bool> isVerified(const StrayPage& page) {
    const SharedBytes stored =
        co_await input_.from(page.bytes.start, std::min(page.bytes.size(), limits::kPageBytes), page.bytes.end);
    const auto frame = parsePageHeader(stored, 0);
    if (!frame) co_return false;
    const Bytes body = stored.slice(frame->body, frame->header.compressedPageSize).view;
    if (frame->header.crc) co_return std::bit_cast<int32_t>(crc32Of(body)) == frame->header.crc;
    co_return !frame->isV2() && attempt([&] { return unpackPage(*frame, body, {Codec::Gzip}); });
  }

  Task<> stepOverGap(bool mayBeCutPage) {
    // If bytes were taken out of the page before, the next one starts inside what that claims.
    const bool followsPage = !found_.pages.empty() && found_.pages.back().bytes.end == at_;
    const int64_t resume = co_await nextPages((followsPage ? found_.pages.back().bytes.start : at_) + 1);
    const SharedBytes around = co_await input_.from(std::max<int64_t>(at_ - 1, 0), 9, at_);
    const bool zerosReachBack = around.size() > 1 && allZero(around.view.substr(0, 9));
    // Damage that reaches a header may have started in the page before it, which only a checksum would show.
    bool isSuspect = followsPage && (zerosReachBack || resume < range_.end);
    if (isSuspect && resume > at_) isSuspect = !co_await isVerified(found_.pages.back());
    if (isSuspect) {
      at_ = found_.pages.back().bytes.start;
      found_.pages.pop_back();
    }
    if (resume < range_.end)
      found_.gaps.push_back({at_, resume});
    else
      found_.end = at_;
    found_.endsInsidePage = resume == range_.end && (mayBeCutPage || isSuspect);
    boundary_ = Boundary::Gap;
    at_ = resume;
  }

  const Source& source_;
  ReadAhead input_;
  Range range_;
  int64_t at_;
  Boundary boundary_ = Boundary::None;
  StrayPages found_;
};

}  // namespace

Task<StrayPages> findStrayPages(const Source& source, Range range) {
  co_return co_await StraySearch(source, range).run();
}

}  // namespace floorplan
