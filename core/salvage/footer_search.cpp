#include "salvage/footer_search.h"

#include "base/limits.h"
#include "scan/header_cursor.h"

namespace floorplan {
namespace {

/// Beyond this, a claimed length is not believed until the bytes that it points to start like a footer.
constexpr int64_t kUsualFooter = 16 * kMiB;

void judgeTrailer(FoundFooter& found, Bytes trailer) {
  const int64_t at = found.bytes.end;
  found.end = at + std::ssize(trailer);
  if (trailer.size() < kTrailerSize) {
    found.trailerFault =
        finding(Cause::Truncated, "The file lacks its last ", Counted{kTrailerSize - std::ssize(trailer), "byte"},
                ": it ends at byte ", found.end, ", after a whole footer.")
            .at({at, found.end});
    found.anatomy.lastMagic = PartState::Missing;
    if (trailer.size() < 4) found.anatomy.footerLength = PartState::Missing;
    return;
  }
  const bool lengthIsWrong = load<uint32_t>(trailer) != found.bytes.size();
  const bool magicIsWrong = trailer.substr(4) != kMagic;
  if (lengthIsWrong) found.anatomy.footerLength = PartState::Damaged;
  if (magicIsWrong) found.anatomy.lastMagic = PartState::Damaged;
  if (lengthIsWrong) {
    found.trailerFault = finding(Cause::FooterDamaged, "Expected a footer length of ", found.bytes.size(), " at byte ",
                                 at, ", found ", load<uint32_t>(trailer), ". The footer itself is whole.")
                             .at({at, magicIsWrong ? found.end : at + 4});
  } else if (magicIsWrong) {
    found.trailerFault = finding(Cause::FooterDamaged, "Expected PAR1 at byte ", at + 4, ", found ",
                                 HexSample{trailer.substr(4)}, ". The footer itself is whole.")
                             .at({at + 4, found.end});
  }
}

}  // namespace

Result<Footer> FooterSearch::parse(SharedBytes bytes, int64_t offset, bool isEncrypted) {
  Result<Footer> footer =
      attempt([&] { return Footer::parse(bytes, offset, isEncrypted, context_.keys, context_.schemas); });
  if (!footer && !footer.error().isDamage()) fail(footer.error());
  if (!footer) footer.error().at({offset, offset + bytes.size()});
  return footer;
}

Task<std::optional<int64_t>> FooterSearch::claimedStart(int64_t end) {
  const SharedBytes trailer = co_await source_.read({end - kTrailerSize, end});
  if (trailer.size() < kTrailerSize || !startsWithMagic(trailer.view.substr(4))) co_return std::nullopt;
  const int64_t start = end - kTrailerSize - load<uint32_t>(trailer.view);
  co_return start >= 0 ? std::optional(start) : std::nullopt;
}

Task<Result<FoundFooter>> FooterSearch::endingAt(int64_t end) {
  const Range trailerBytes = Range{end - kTrailerSize, end}.within({0, end});
  const SharedBytes trailer = co_await source_.read(trailerBytes);
  const Bytes magic = trailer.view.substr(trailer.view.size() - std::min<size_t>(trailer.view.size(), kMagicSize));
  if (trailer.size() < kTrailerSize || !startsWithMagic(magic)) {
    co_return std::unexpected(finding(Cause::Truncated, "The file is cut short: expected PAR1 at byte ",
                                      end - std::ssize(magic), ", its end, found ", HexSample{magic}, ".")
                                  .at({end - std::ssize(magic), end}));
  }
  const Range bytes{trailerBytes.start - load<uint32_t>(trailer.view), trailerBytes.start};
  const bool isEncrypted = magic == kEncryptedMagic;
  if (bytes.start < 0 || (bytes.size() > kUsualFooter && !isEncrypted &&
                          !startsLikeFooter((co_await source_.read({bytes.start, bytes.start + 4})).view))) {
    co_return std::unexpected(finding(Cause::FooterDamaged, "Expected the footer's length at byte ", trailerBytes.start,
                                      ", found ", bytes.size(), ", which leads to no footer.")
                                  .at({trailerBytes.start, trailerBytes.start + 4}));
  }
  if (bytes.size() > limits::kFooterBytes) {
    fail(Cause::TooLarge, "The footer takes ", ByteSize{bytes.size()}, "; the limit is ",
         ByteSize{limits::kFooterBytes}, ".");
  }
  SharedBytes stored = co_await source_.read(bytes);
  // A small footer is copied, so that it does not hold the larger read that it came in.
  Result<Footer> footer = parse(stored.size() < kMiB ? shareCopy(stored.view) : stored, bytes.start, isEncrypted);
  if (!footer) co_return std::unexpected(footer.error());
  co_return FoundFooter{std::move(*footer), bytes, end};
}

Task<FileMetaData> FooterSearch::remains(int64_t start, int64_t limit, SharedBytes& bytes) {
  for (int64_t size = 64 * kKiB;; size *= 8) {
    bytes = co_await source_.read({start, std::min(start + size, limit)});
    FileMetaData meta;
    const thrift::Outcome outcome = thrift::parse(bytes.view, meta);
    if (!outcome.ranOut || start + size >= limit || size >= limits::kFooterBytes / 4) co_return meta;
  }
}

Task<std::optional<FoundFooter>> FooterSearch::startingAt(int64_t start, int64_t limit) {
  SharedBytes bytes;
  if ((co_await remains(start, limit, bytes)).schema.empty()) co_return std::nullopt;
  Result<Footer> footer = parse(bytes, start, false);
  if (!footer) co_return std::nullopt;
  const int64_t end = start + footer->stored.size();
  FoundFooter found{std::move(*footer), {start, end}};
  judgeTrailer(found, (co_await source_.read({end, std::min(end + kTrailerSize, limit)})).view);
  co_return found;
}

Task<std::optional<FoundFooter>> FooterSearch::within(Block block, int64_t limit) {
  // Bytes that look like a footer all over must not make the search quadratic.
  int tries = 32;
  const Bytes bytes = block.bytes.view;
  for (size_t i = bytes.size(); i-- > 0 && tries > 0;) {
    const int64_t at = block.start + static_cast<int64_t>(i);
    if (bytes[i] == 'P' && startsWithMagic(bytes.substr(i)) && at + kMagicSize < limit &&
        co_await claimedStart(at + kMagicSize)) {
      --tries;
      if (Result<FoundFooter> found = co_await endingAt(at + kMagicSize)) co_return std::move(*found);
    } else if (bytes[i] == 0x15 && startsLikeFooter(bytes.substr(i))) {
      --tries;
      if (std::optional<FoundFooter> found = co_await startingAt(at, limit)) co_return found;
    }
  }
  co_return std::nullopt;
}

Task<std::optional<FoundFooter>> FooterSearch::before(int64_t end) {
  constexpr int64_t kBlock = kMiB;
  int64_t budget = 128 * kMiB;
  for (int64_t at = end; at > 0 && budget > 0; at -= kBlock) {
    co_await yieldToHost();
    const Range range = Range{at - kBlock, at + kMagicSize - 1}.within({0, end});
    ReadAhead input(source_);
    const Block block{range.start, (co_await input.from(range.start, range.size(), range.end)).slice(0, range.size())};
    if (allZero(block.bytes.view)) continue;
    budget -= kBlock;
    if (std::optional<FoundFooter> found = co_await within(block, end)) co_return found;
    if (co_await findPageHeader(input, range, INT64_MAX)) break;
  }
  co_return std::nullopt;
}

}  // namespace floorplan
